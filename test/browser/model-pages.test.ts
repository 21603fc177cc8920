import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, test } from "vitest";
import { axeFindings, startSite } from "../support/browser.ts";
import { root } from "../support/cli.ts";
import { clipboardOf, panelOf } from "../support/model-page.ts";

const folder = join(root, "docs/cookbook");
const pages = Object.fromEntries(
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".mdx"))
    .map((path) => [`/${path.slice(0, -4)}`, readFileSync(join(folder, path), "utf8")])
    .filter(([, text]) => text.includes("<Deployment")),
);
const site = await startSite(pages);
afterEach(() => site.closePages());
afterAll(() => site.close());

test("the site has its model pages", () =>
  expect(Object.keys(pages).length).toBeGreaterThanOrEqual(4));

test.each(Object.keys(pages))(
  "%s renders on the server, hydrates and answers clicks",
  async (path) => {
    expect(await (await fetch(site.origin + path)).text()).toContain("sglang");
    const page = await site.open(path, { width: 375 });
    const deployment = panelOf(page, "Deployment");
    const gpus = deployment
      .getByRole("radiogroup", { name: "Hardware" })
      .locator('[aria-disabled="false"]');
    for (const gpu of (await gpus.all()).toReversed()) {
      await gpu.click();
      expect(await gpu.isChecked()).toBe(true);
      await deployment.button("Copy").click();
      expect(await clipboardOf(page)).toBe(await deployment.command());
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        375,
      );
    }
    expect(await page.locator(".ce-error").count()).toBe(0);
    expect(await axeFindings(page)).toEqual([]);
    expect(page.problems).toEqual([]);
  },
);
