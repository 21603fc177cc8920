import type { Fault } from "../../../sources/model.ts";
import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const isAboutPercentile = ({ message }: Fault) => /^\S*\blatencyPercentile /.test(message);

export const percentile: Rule = {
  id: "percentile",
  severity: "error",
  item: "A percentile other than `P50` or `Mean`",
  reason: "The card labels its latencies with it, and comparisons rely on the two meanings.",
  passes: [{ config: 'latencyPercentile: "Mean"' }],
  fails: [
    { config: 'latencyPercentile: "P99"', at: "P99" },
    { benchmark: 'latencyPercentile: "median"', at: "median" },
  ],
  file({ literal, faults }, report) {
    for (const fault of faults.filter(isAboutPercentile))
      report(placeIn(literal, fault), fault.message, fault.fix);
  },
};
