import { AT_SPEED, speedCommandOf } from "../../model/speed-command.ts";
import { narrowed } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const earlyEos: Rule = {
  id: "early-eos",
  severity: "warning",
  item: "Early EOS allowed under a fixed osl",
  reason: "Requests then end before the stated output length.",
  passes: [
    {
      config:
        'benchmarkCommands: { speed: "python3 -m sglang.benchmark.serving --random-output-len {{OSL}}" }',
    },
  ],
  fails: [
    {
      config:
        'benchmarkCommands: { speed: "python3 -m sglang.benchmark.serving --random-output-len {{OSL}} --disable-ignore-eos" }',
      at: "--disable-ignore-eos",
    },
  ],
  model(model, report) {
    const speed = speedCommandOf(model);
    if (!speed || !/\{\{OSL\}\}|-output-len\b/.test(speed.text)) return;
    // Other clients stop at EOS unless they are told not to.
    if (
      speed.isServing
        ? speed.text.includes("--disable-ignore-eos")
        : !/ignore[-_]eos/.test(speed.text)
    )
      report(
        narrowed(model.at(...AT_SPEED), "--disable-ignore-eos"),
        "Requests may stop at EOS, before the stated output length.",
        "Let the client ignore EOS, and measure again.",
      );
  },
};
