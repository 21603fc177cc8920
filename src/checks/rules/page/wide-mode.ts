import type { Rule } from "../../rule.ts";

export const wideMode: Rule = {
  id: "wide-mode",
  severity: "warning",
  item: "`mode: wide` off an intro page",
  reason: "It hides the table of contents, which a long model page needs.",
  passes: [{ replace: ["intro", "title:", "mode: wide\ntitle:"] }],
  fails: [{ replace: ["page", "title:", "mode: wide\ntitle:"], at: "mode" }],
  page({ kind, frontmatter: { values, spans }, at }, report) {
    if (kind === "model" && values.mode === "wide")
      report(at(spans.get("mode")!), "This model page has `mode: wide`.", "Remove the line.");
  },
};
