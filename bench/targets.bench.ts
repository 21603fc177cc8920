import { expect, test } from "vitest";
import { TARGETS } from "../src/core/targets/index.ts";
import { configOf, configWithRoles, jobOf } from "../test/support/launch.ts";
import { median, report } from "./report.ts";

const flags = Array.from({ length: 20 }, (_, index) => `--option-${index} '{"size":${index}}'`);
const configs = {
  "1 node": configOf({ flags }),
  "2 roles of 2 nodes": configWithRoles({ flags, hw: "gb200", nodes: 2 }),
  "2 roles of 256 nodes": configWithRoles({ flags, hw: "gb200", nodes: 256 }),
};

function milliseconds(target, config) {
  const samples = Array.from({ length: 21 }, () => {
    const job = jobOf(config);
    const start = performance.now();
    const scripts = target.render(job);
    const elapsed = performance.now() - start;
    expect(scripts[0].text).toContain("--option-19");
    return elapsed;
  });
  return median(samples).toFixed(2);
}

test("targets", () => {
  const rows = TARGETS.map((target) => ({
    target: target.label,
    ...Object.fromEntries(
      Object.entries(configs).map(([name, config]) => [name, milliseconds(target, config)]),
    ),
  }));
  expect(rows).toHaveLength(5);
  report("Writing every tab of a target, median ms", rows);
});
