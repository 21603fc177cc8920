import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../test/support/browser.ts";
import { cookbook, root, tempFolder } from "../test/support/cli.ts";
import { compilePage, filesOf } from "../test/support/mintlify.ts";
import { startPreview } from "../test/support/preview.ts";
import { median, report } from "./report.ts";

const MODELS = [
  ["DeepSeek/DeepSeek-V4", "deepseek-ai/deepseek-v4"],
  ["Poolside/Laguna-M.1", "poolside/laguna-m1"],
];
const SAVES = 9;
const COMPILES = 3;
const BETWEEN_SAVES_MS = 700;

/** Resolves with the clock's time at the first frame that shows `text`. */
const timeShown = (text) =>
  new Promise((resolve) => {
    const look = () =>
      document.querySelector("main").textContent.includes(text)
        ? resolve(Date.now())
        : requestAnimationFrame(look);
    look();
  });

async function timeSaves(page, source) {
  const original = readFileSync(source, "utf8");
  const times = [];
  for (let save = 1; save <= SAVES; save++) {
    const flag = `--random-seed ${save}`;
    const shown = page.evaluate(timeShown, flag);
    await pause(BETWEEN_SAVES_MS);
    const saved = Date.now();
    writeFileSync(source, original.replace('"--port {{PORT}}"', `$&, "${flag}"`));
    times.push((await shown) - saved);
  }
  return median(times);
}

async function timeCompiler(site, route) {
  const times = [];
  for (let run = 0; run < COMPILES; run++) {
    const started = performance.now();
    await compilePage(filesOf(site)(`${route}.mdx`), filesOf(site), `${route}.mdx`);
    times.push(performance.now() - started);
  }
  return median(times);
}

test("saving a config, to seeing it in the preview", async () => {
  const checkout = tempFolder();
  for (const path of ["package.json", "docs", "src/configs"])
    cpSync(join(root, path), join(checkout, path), { recursive: true });
  const site = join(checkout, "docs");
  expect(cookbook(["build", site]).status).toBe(0);
  const { origin, stop } = await startPreview(site);
  onTestFinished(stop);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());

  const rows = [];
  for (const [name, config] of MODELS) {
    const route = `/cookbook/autoregressive/${name}`;
    const page = await browser.newPage();
    await page.goto(origin + route);
    await page.locator("main > h1").waitFor();
    const ours = await timeSaves(page, join(checkout, `src/configs/${config}.ts`));
    await page.close();
    const compiler = await timeCompiler(site, route);
    rows.push({
      page: name,
      "save to screen": `${ours} ms`,
      "Mintlify's compiler": `${compiler.toFixed(0)} ms`,
      ratio: `1/${(compiler / ours).toFixed(1)}`,
      target: "1/10",
    });
  }
  report("Preview: saving a config (medians)", rows);
});
