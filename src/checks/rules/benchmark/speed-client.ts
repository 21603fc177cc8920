import { AT_SPEED, speedCommandOf } from "../../model/speed-command.ts";
import { narrowed } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const speedClient: Rule = {
  id: "speed-client",
  severity: "error",
  item: "A speed command that is not the serving benchmark",
  reason:
    "The card's TTFT, TPOT and throughput are what `sglang.benchmark.serving` reports. Its older name, `sglang.bench_serving`, passes too.",
  passes: [
    { config: 'benchmarkCommands: { speed: "python3 -m sglang.benchmark.serving --flush-cache" }' },
  ],
  fails: [
    {
      config: 'benchmarkCommands: { speed: "python3 -m sglang.bench_one_batch" }',
      at: "bench_one_batch",
    },
  ],
  model(model, report) {
    const speed = speedCommandOf(model);
    if (speed && !speed.isServing)
      report(
        model.at(...AT_SPEED),
        "The speed command does not run SGLang's serving benchmark.",
        "Use `python3 -m sglang.benchmark.serving`.",
      );
    else if (speed && /(?<!\S)--ignore-eos\b/.test(speed.text))
      report(
        narrowed(model.at(...AT_SPEED), "--ignore-eos"),
        "SGLang's serving benchmark has no `--ignore-eos`, and exits on it.",
        "Remove it: EOS is ignored by default.",
      );
  },
};
