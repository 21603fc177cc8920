import { isNegatedIn, walk } from "../../../sources/script.ts";
import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const negatedIn: Rule = {
  id: "negated-in",
  severity: "error",
  item: "`!(x in y)`",
  reason: "Mintlify's compiler throws on this form and never finishes the page.",
  passes: [{ config: 'runModes: (picks) => (picks.hw === undefined ? [] : ["python"])' }],
  fails: [{ config: 'runModes: (picks) => (!("hw" in picks) ? [] : ["python"])', at: "in picks" }],
  file({ literal }, report) {
    for (const { node } of literal.functions)
      walk(node, (each) => {
        if (isNegatedIn(each))
          report(
            placeIn(literal, each),
            "Mintlify cannot compile `!(x in y)`.",
            "Write `!Object.hasOwn(y, x)`.",
          );
      });
  },
};
