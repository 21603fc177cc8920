import { weightFits } from "../../model/weights.ts";
import type { Rule } from "../../rule.ts";

export const weightsDoNotFit: Rule = {
  id: "weights-do-not-fit",
  severity: "error",
  item: "Stated weights that cannot fit",
  reason:
    "The server runs out of memory while it loads. The size is stated by `checkpointGB` or `paramsB`; one guessed from a subtitle only warns.",
  passes: [{ config: "checkpointGB: { default: 450 }" }],
  fails: [{ config: "paramsB: 1000", at: "--tp" }],
  model(model, report) {
    for (const { recipe, sizes, cannotFit } of weightFits(model))
      if (cannotFit)
        report(
          model.atFlag(recipe, "tp-size"),
          `${sizes} cannot fit.`,
          "Raise TP or PP, or use a smaller checkpoint.",
        );
  },
};
