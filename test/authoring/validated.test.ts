import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../checks/support/site.ts";
import { CONFIG, EMPTY_SITE, resultLine } from "../support/authoring.ts";
import { cookbook, tempFolder } from "../support/cli.ts";

const findings = (cwd, path = ".") =>
  JSON.parse(cookbook(["validate", path, "--format", "json"], { cwd }).stdout).diagnostics;

test("what `new` writes has no findings, and a real command is expected to bring parsers", () => {
  const cwd = tempFolder(EMPTY_SITE);
  for (const line of [
    "org/Dense",
    "org/Big-1T-A32B-FP8 --hardware h100,gb200,mi300x,mi355x --variants 1t,30b",
    "org/Picture --kind image",
    "Other/Film --kind video --hardware mi300x",
  ])
    expect(cookbook(["new", ...line.split(" ")], { cwd }).status).toBe(0);
  expect(findings(cwd)).toEqual([]);
  const input = "sglang serve --model-path org/Dense --tp 2";
  cookbook(["import", "command", "--config", "src/snippets/configs/org/dense.jsx"], { cwd, input });
  expect(findings(cwd)).toMatchObject([
    { rule: "missing-axis", message: expect.stringContaining("parsers") },
  ]);
});

test("`review` approves a new model in a category without an intro, and asks about its recipe", () => {
  const route = "cookbook/autoregressive/Acme/Old";
  const cwd = repository({
    "docs.json":
      JSON.stringify({ navigation: { groups: [{ group: "Acme", pages: [route] }] } }) + "\n",
    [`${route}.mdx`]: "---\ntitle: Old\ndescription: An older model.\n---\n",
    "src/snippets/_deployment.jsx": "export const Deployment = () => null;\n",
    "src/snippets/_playground.jsx": "export const Playground = () => null;\n",
  });
  cookbook(["new", "org/Dense-8B"], { cwd });
  const review = JSON.parse(
    cookbook(["review", "--base", "base", "--format", "json"], { cwd }).stdout,
  );
  expect(review).toMatchObject({ diagnostics: [], verdict: "APPROVE" });
  expect(review.questions).toContainEqual(
    expect.objectContaining({ rule: "untried-recipe", message: expect.stringContaining("parser") }),
  );
});

test("a new page has Compare, for the figures that an import will bring", () => {
  const cwd = tempFolder(EMPTY_SITE);
  cookbook(["new", "org/Dense"], { cwd });
  expect(readFileSync(join(cwd, "cookbook/autoregressive/org/Dense.mdx"), "utf8")).toMatch(
    /import \{ Compare \}[^]*<Compare config=\{config\} benchmarks=\{benchmarks\} \/>/,
  );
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
