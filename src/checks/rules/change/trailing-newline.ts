import type { Source } from "../../../sources/text.ts";
import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const trailingNewline: Rule = {
  id: "trailing-newline",
  severity: "warning",
  item: "No trailing newline",
  reason: "The next change to the file would also touch its last line.",
  passes: [{ files: { "cookbook/autoregressive/Acme/Rocket-2.mdx": "Rocket 2.\n" } }],
  fails: [
    {
      given: "no line break ends the file",
      files: { "cookbook/autoregressive/Acme/Rocket-2.mdx": "Rocket 2." },
      at: "Rocket 2.",
    },
  ],
  change({ files }, report) {
    const lacksIt = (source?: Source) => !!source?.text && !source.text.endsWith("\n");
    for (const { before, after } of files)
      if (after && lacksIt(after) && !lacksIt(before))
        report(
          placeIn(after, { start: after.text.length, end: after.text.length }),
          "This file does not end with a newline.",
          "Add one.",
        );
  },
};
