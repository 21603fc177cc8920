import { matchesIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const driveImage: Rule = {
  id: "drive-image",
  severity: "warning",
  item: "Google Drive images",
  reason: "Drive does not serve images to other sites reliably.",
  passes: [{ page: "![The logo](/cards/logos/poolside.png)" }],
  fails: [{ page: "![A chart](https://drive.google.com/uc?id=1)", at: "drive.google.com" }],
  page(page, report) {
    if (page.kind === "other") return;
    // An image's address also turns up in the requests of vision examples.
    const spans = [
      ...page.links.filter(({ alt }) => alt !== undefined),
      ...page.fences.filter(({ code: text }) => /image/i.test(text)),
    ];
    for (const match of matchesIn(page, /\bdrive\.(usercontent\.)?google\.com\b/g, spans))
      report(
        match,
        "This image is on Google Drive.",
        "Put the file in the site, and link to it from the root.",
      );
  },
};
