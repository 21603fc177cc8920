import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { modelPage, tinyCheckout } from "../test/support/checkout.ts";
import { root } from "../test/support/cli.ts";
import { report } from "./report.ts";

const PRINT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** A checkout with `count` copies of the largest model, each on a page of its own. */
function checkoutOf(count) {
  const files = {};
  for (let copy = 0; copy < count; copy++) {
    for (const kind of ["", "-benchmarks"])
      files[`src/configs/acme/m${copy}${kind}.ts`] = readFileSync(
        join(root, `src/configs/deepseek-ai/deepseek-v4${kind}.ts`),
      );
    files[`docs/m${copy}.mdx`] = modelPage.replace("tiny.jsx", `m${copy}.jsx`);
  }
  return tinyCheckout(files);
}

test("build at ten times the input", () => {
  const rows = [10, 100].map((count) => {
    const { site } = checkoutOf(count);
    const started = performance.now();
    const { status, stderr } = spawnSync(
      process.execPath,
      ["--import", PRINT_PEAK, join(root, "bin/cookbook.js"), "build", site],
      { encoding: "utf8" },
    );
    expect(status).toBe(0);
    return {
      "models of 89 cells": count,
      time: `${(performance.now() - started).toFixed(0)} ms`,
      "peak memory": `${(stderr / 1024).toFixed(0)} MiB`,
    };
  });
  report("build, from nothing (target: at most 11× for 10× the input)", rows);
});
