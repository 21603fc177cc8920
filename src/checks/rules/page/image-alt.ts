import type { Rule } from "../../rule.ts";

export const imageAlt: Rule = {
  id: "image-alt",
  severity: "warning",
  item: "An image with no alt text",
  reason: "Readers with a screen reader get nothing from it.",
  passes: [{ page: "![Poolside's logo](/cards/logos/poolside.png)" }],
  fails: [
    { page: "![](/cards/logos/poolside.png)", at: "![]" },
    { page: '<img src="/cards/logos/poolside.png" />', at: "<img" },
  ],
  page({ links, at }, report) {
    for (const link of links)
      if (link.alt?.trim() === "")
        report(at(link), "This image has no alt text.", "Say in a few words what it shows.");
  },
};
