import { strategyGroups } from "../../model/strategies.ts";
import type { Rule } from "../../rule.ts";

const PAIR = (
  fast: string,
  bulk: string,
) => `strategies: [{ id: "low-latency", label: "Fast" }, { id: "high-throughput", label: "Bulk" }], cells: [
  { match: { hw: "h200", variant: "default", quant: "fp8", strategy: "low-latency", nodes: "single" }, flags: ["--model-path m"${fast}] },
  { match: { hw: "h200", variant: "default", quant: "fp8", strategy: "high-throughput", nodes: "single" }, flags: ["--model-path m"${bulk}] },
]`;
const EAGLE = ', "--speculative-algorithm EAGLE"';

export const invertedSpeculation: Rule = {
  id: "inverted-speculation",
  severity: "warning",
  item: "Speculation on in `high-throughput` but off in `low-latency`",
  reason: "Speculation spends spare compute to cut latency. A saturated server has none to spare.",
  passes: [{ config: PAIR(EAGLE, "") }],
  fails: [{ config: PAIR("", EAGLE), at: "EAGLE" }],
  model(model, report) {
    for (const { members } of strategyGroups(model)) {
      const inTier = (id: string) => members.filter(({ plan }) => plan.selection.strategy === id);
      const fast = inTier("low-latency");
      if (!fast.length || fast.some(({ facts }) => facts.speculation)) continue;
      for (const recipe of inTier("high-throughput").filter(({ facts }) => facts.speculation))
        report(
          model.atFlag(recipe, "speculative-algorithm"),
          "Speculation is on in `high-throughput` but off in `low-latency`.",
          "Check whether the two recipes are swapped.",
        );
    }
  },
};
