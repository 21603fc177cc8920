import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, git } from "../test/checks/support/site.ts";
import { root, tempFolder } from "../test/support/cli.ts";
import { generateSite } from "./generated-site.ts";
import { measureProcess } from "./measure-process.ts";
import { report } from "./report.ts";

const cookbook = (args, options = {}) =>
  measureProcess([join(root, "bin/cookbook.js"), ...args], options);
const shown = ({ ms, mib }) => `${Math.round(ms)} ms, ${Math.round(mib)} MiB`;
const times = (one, other) => `${(one / other).toFixed(2)}×`;

test("validate against Mintlify's validator and an empty process", () => {
  const site = generateSite(tempFolder());
  const ours = cookbook(["validate", site, "--strict"], { runs: 5 });
  expect(ours.output).toContain("No findings in 361 files");
  const mint = measureProcess(
    [realpathSync(join(root, "node_modules/.bin/mint")), "validate", "--no-build"],
    {
      runs: 1,
      cwd: site,
      env: { DO_NOT_TRACK: "1", MINTLIFY_DISABLE_AUTOUPDATE: "1" },
    },
  );
  expect(mint).toMatchObject({ status: 0 });
  const one = cookbook(["validate", "src/configs/deepseek-ai/deepseek-v4.ts"], {
    runs: 21,
    cwd: root,
  });
  expect(one).toMatchObject({ status: 0 });
  expect(cookbook(["install", site, "--force"], { runs: 1 })).toMatchObject({ status: 0 });
  const installed = cookbook(["validate", site, "--strict"]);
  expect(installed).toMatchObject({ status: 0 });
  const empty = measureProcess(["-e", ""], { runs: 21 });
  report("validate", [
    {
      measure: "300 pages and 30 models",
      ours: shown(ours),
      baseline: `mint validate --no-build: ${shown(mint)}`,
      result: `${times(mint.ms, ours.ms)} as fast, ${times(ours.mib, mint.mib)} the memory`,
      target: "20× as fast, 0.5× the memory",
    },
    {
      measure: "The same after install, with its generated files to check",
      ours: shown(installed),
    },
    {
      measure: "DeepSeek-V4's config alone",
      ours: shown(one),
      baseline: `empty Node process: ${shown(empty)}`,
      result: `${times(one.ms, empty.ms)} the time`,
      target: "4× the time",
    },
  ]);
});

test("validate and review at ten times the input", () => {
  const [small, large] = [1, 10].map((scale) => {
    const models = 30 * scale;
    const site = generateSite(tempFolder(), { pages: 300 * scale, models });
    const validate = cookbook(["validate", site]);
    git(site, "init", "-q");
    commit(site, "Start");
    for (let number = 0; number < models; number++) {
      const file = join(site, `src/snippets/configs/acme/model-${number}.jsx`);
      writeFileSync(file, readFileSync(file, "utf8").replaceAll("static 0.85", "static 0.9"));
    }
    const review = cookbook(["review", site, "--base", "HEAD"]);
    expect(validate.output).toContain("No findings");
    expect(review.output).toContain("36 commands changed");
    return { validate, "review, every cell changed": review };
  });
  report(
    "Ten times the input: 3,000 pages and 300 models",
    Object.keys(small).map((measure) => ({
      measure,
      ours: shown(large[measure]),
      baseline: shown(small[measure]),
      result: `${times(large[measure].ms, small[measure].ms)} the time, ${times(large[measure].mib, small[measure].mib)} the memory`,
      target: "11× each",
    })),
  );
});
