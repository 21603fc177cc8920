import type { Page } from "../../../sources/page.ts";
import { fenceFaults, openerOf } from "../../page/fences.ts";
import { placeIn } from "../../places.ts";
import type { Report, Rule } from "../../rule.ts";

export function reportPageError(page: Page, report: Report): void {
  const [open] = fenceFaults(page).unclosed;
  if (open && /closing tag/.test(page.error!.message))
    report(
      placeIn(page, openerOf(open)),
      "This fence is not closed, so the page does not parse.",
      `Close it with ${open.marker}.`,
    );
  else
    report(
      placeIn(page, page.error!),
      `This page does not parse: ${page.error!.message}.`,
      "Correct the syntax here.",
    );
}

export const syntax: Rule = {
  id: "syntax",
  severity: "error",
  item: "A file that does not parse",
  reason:
    "A file that cannot be read or parsed breaks every page that needs it. It is one finding, and the other files are still checked.",
  passes: [{ page: "{/* A comment in MDX. */}" }],
  fails: [
    { config: 'modelName: "Laguna" "M.1"', at: "modelName" },
    { page: "<!-- A comment in HTML. -->", at: "<!--" },
  ],
  file({ literal, faults }, report) {
    for (const fault of faults)
      if (fault.kind === "syntax") report(placeIn(literal, fault), fault.message, fault.fix);
  },
};
