import { topOf } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const topLevelIntro: Rule = {
  id: "top-level-intro",
  severity: "warning",
  item: "The top-level cookbook intro edited for one model",
  reason: "It lists categories. A model's card belongs on its category's intro.",
  passes: [{ replace: ["cookbook/intro.mdx", "Recipes", "Tested recipes"] }],
  fails: [
    {
      page: "It runs on one node.",
      replace: ["cookbook/intro.mdx", "Recipes", "New: Laguna-M.1. Recipes"],
      at: "",
    },
  ],
  change({ pages, models }, report) {
    const intro = pages.find(({ after }) => after?.route === "cookbook/intro");
    const touched = pages.filter(({ after }) => after?.kind === "model").length || models.length;
    if (intro?.before && touched === 1)
      report(
        topOf(intro.after!.file),
        "The top-level intro changes along with one model.",
        "Edit the category's intro instead.",
      );
  },
};
