import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const duplicateKey: Rule = {
  id: "duplicate-key",
  severity: "error",
  item: "A duplicate key",
  reason: "JavaScript keeps the last of two equal keys, and loses the first without a word.",
  passes: [
    { config: 'modelNames: { fp8: "poolside/Laguna-M.1-FP8", default: "poolside/Laguna-M.1" }' },
  ],
  fails: [
    {
      config: 'modelNames: { default: "poolside/Laguna-M.1-FP8", default: "poolside/Laguna-M.1" }',
      at: "modelNames",
    },
  ],
  file({ literal, faults }, report) {
    for (const fault of faults)
      if (fault.kind === "duplicate-key") report(placeIn(literal, fault), fault.message, fault.fix);
  },
};
