import { AT_SPEED, speedCommandOf } from "../../model/speed-command.ts";
import type { Rule } from "../../rule.ts";

export const flushCache: Rule = {
  id: "flush-cache",
  severity: "warning",
  item: "No `--flush-cache`",
  reason:
    "The seed is fixed, so a second run finds its prompts in the prefix cache and looks faster.",
  passes: [
    { config: 'benchmarkCommands: { speed: "python3 -m sglang.benchmark.serving --flush-cache" }' },
  ],
  fails: [
    { config: 'benchmarkCommands: { speed: "python3 -m sglang.benchmark.serving" }', at: "speed" },
  ],
  model(model, report) {
    const speed = speedCommandOf(model);
    if (speed?.isServing && !/--flush-cache(?![\w-])/.test(speed.text))
      report(
        model.at(...AT_SPEED),
        "The speed command has no `--flush-cache`.",
        "Add it, and measure again.",
      );
  },
};
