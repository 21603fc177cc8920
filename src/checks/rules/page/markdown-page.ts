import type { Rule } from "../../rule.ts";

export const markdownPage: Rule = {
  id: "markdown-page",
  severity: "error",
  item: "A `.md` page",
  reason: "Cookbook pages are MDX, which is what lets them hold components.",
  passes: [{ files: { "README.md": "# The site\n" } }],
  fails: [{ files: { "cookbook/autoregressive/Acme/Rocket-2.md": "Rocket 2.\n" }, at: "Rocket 2" }],
  page({ file, kind, at }, report) {
    if (kind !== "other" && /\.md$/i.test(file))
      report(at({ start: 0, end: 0 }), "This page is a `.md` file.", "Rename it to `.mdx`.");
  },
};
