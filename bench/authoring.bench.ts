import { expect, test } from "vitest";
import { CONFIG, EMPTY_SITE, resultLine } from "../test/support/authoring.ts";
import { cookbook, tempFolder } from "../test/support/cli.ts";
import { median, report } from "./report.ts";

const SERVE = "sglang serve org/Example --tp 8 --reasoning-parser qwen3";

function configWith(count) {
  const ids = Array.from({ length: count - 1 }, (_, index) => `v${index}`);
  const cell = /\n {4}\{\n[^]*flagship/.exec(CONFIG)[0];
  return CONFIG.replace(
    cell,
    () => cell + ids.map((id) => cell.replace('"default"', `"${id}"`)).join(""),
  ).replace("variants: [", `$&${ids.map((id) => `{ id: "${id}", label: "${id}" },`).join("")}`);
}

function timed(measure, files, line) {
  const samples = Array.from({ length: 3 }, () => {
    const cwd = tempFolder(files);
    const start = performance.now();
    expect(cookbook(line.split(" "), { cwd }).status).toBe(0);
    return performance.now() - start;
  });
  return { measure, ours: `${Math.round(median(samples))} ms` };
}

test("authoring", () => {
  const into = "in --config a.jsx --select variant=default,hw=";
  const detailed = resultLine({ itls: Array(1000).fill(Array(1024).fill(0.009123456789012)) });
  expect(detailed.length / 1e6).toBeCloseTo(18, 0);
  report("Authoring, as whole processes", [
    timed("new, in an empty site", EMPTY_SITE, "new org/Example"),
    ...[1, 1000, 10_000].flatMap((count) => {
      const files = { "a.jsx": configWith(count) };
      return [
        timed(
          `import command, ${count} cells`,
          { ...files, in: SERVE },
          `import command ${into}b200`,
        ),
        timed(
          `import bench, ${count} cells`,
          { ...files, in: resultLine() },
          `import bench ${into}h200`,
        ),
      ];
    }),
    timed(
      "import bench, three runs of 18 MB",
      { "a.jsx": CONFIG, in: `${detailed}\n`.repeat(3) },
      `import bench ${into}h200`,
    ),
  ]);
});
