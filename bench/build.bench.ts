import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { modelPage, tinyCheckout } from "../test/support/checkout.ts";
import { root } from "../test/support/cli.ts";
import { measureProcess } from "./measure-process.ts";
import { report } from "./report.ts";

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
    // A second run would find everything built.
    const { status, ms, mib } = measureProcess([join(root, "bin/cookbook.js"), "build", site], {
      runs: 1,
    });
    expect(status).toBe(0);
    return {
      "models of 89 cells": count,
      time: `${ms.toFixed(0)} ms`,
      "peak memory": `${mib.toFixed(0)} MiB`,
    };
  });
  report("build, from nothing (target: at most 11× for 10× the input)", rows);
});
