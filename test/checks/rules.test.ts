import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { RULES } from "../../src/checks/rules/index.ts";
import { root } from "../support/cli.ts";
import { testExamples } from "./support/examples.ts";
import { ownLaguna } from "./support/site.ts";

testExamples(ownLaguna());

test("each rule has a file of its name, and examples of both kinds", () => {
  const files = readdirSync(join(root, "src/checks/rules"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => basename(path, ".ts"))
    .filter((name) => name !== "index");
  expect(RULES.map(({ id }) => id).sort()).toEqual(files.sort());
  expect(
    RULES.filter(({ passes, fails }) => !passes.length || !fails.length).map(({ id }) => id),
  ).toEqual([]);
});
