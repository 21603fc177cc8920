import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, EMPTY_SITE, resultLine } from "../support/authoring.ts";
import { cookbook, tempFolder } from "../support/cli.ts";

const findings = (cwd, path = ".") =>
  JSON.parse(cookbook(["validate", path, "--format", "json"], { cwd }).stdout).diagnostics;

test("what `new` writes lacks only the parsers, which an import brings", () => {
  const cwd = tempFolder(EMPTY_SITE);
  for (const line of [
    "org/Dense",
    "org/Big-1T-A32B-FP8 --hardware h100,gb200,mi300x,mi355x --variants 1t,30b",
    "org/Picture --kind image",
    "Other/Film --kind video --hardware mi300x",
  ])
    expect(cookbook(["new", ...line.split(" ")], { cwd }).status).toBe(0);
  const lacksParsers = { severity: "warning", message: expect.stringContaining("parsers") };
  expect(findings(cwd)).toMatchObject([lacksParsers, lacksParsers]);
});

test("`validate` sees when imported figures go stale, and a score in the wrong place", () => {
  const cwd = tempFolder({ "a.jsx": CONFIG });
  const edit = (name, from, to) =>
    writeFileSync(join(cwd, name), readFileSync(join(cwd, name), "utf8").replace(from, to));
  const ofFigures = () => findings(cwd, "a.jsx").filter(({ file }) => file === "a-benchmarks.jsx");
  cookbook(["import", "bench", "-", "--config", "a.jsx"], { cwd, input: resultLine() });
  expect(ofFigures()).toEqual([]);

  edit("a.jsx", '"--tp 8",', '"--tp 8", "--page-size 64",');
  expect(ofFigures()).toMatchObject([{ rule: "stale-figures" }]);
  edit("a-benchmarks.jsx", "speed:", "gsm8k_pct: 1, speed:");
  expect(JSON.stringify(ofFigures())).toContain("accuracy: { gsm8k_pct: 1 }");
});
