import type { Rule } from "../../rule.ts";

export const metatagsDescription: Rule = {
  id: "metatags-description",
  severity: "warning",
  item: "`metatags.description`",
  reason: "The top-level `description` already fills that tag, and two copies drift apart.",
  passes: [{ replace: ["page", "title:", "metatags:\n  robots: index\ntitle:"] }],
  fails: [
    { replace: ["page", "title:", "metatags:\n  description: Laguna\ntitle:"], at: "metatags" },
  ],
  page({ kind, frontmatter: { values, spans }, at }, report) {
    const { description } = (values.metatags ?? {}) as { description?: unknown };
    if (kind !== "other" && description !== undefined)
      report(
        at(spans.get("metatags")!),
        "The frontmatter has `metatags.description`.",
        "Keep only the top-level `description`.",
      );
  },
};
