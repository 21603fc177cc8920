import { openerOf } from "../../page/fences.ts";
import type { Rule } from "../../rule.ts";

export const fenceLabel: Rule = {
  id: "fence-label",
  severity: "warning",
  item: "A fence with no language or label",
  reason:
    "The language colours the code. On a model page, a label such as Command, Example or Output says what the block is.",
  passes: [{ page: "```bash Command\nnvidia-smi\n```" }],
  fails: [
    { page: "```\nnvidia-smi\n```", at: "```" },
    { page: "```bash\nnvidia-smi\n```", at: "```bash" },
  ],
  page(page, report) {
    for (const fence of page.fences) {
      const place = page.at(openerOf(fence));
      if (!fence.lang)
        report(
          place,
          "This fence has no language.",
          "Open it with a language and a label, such as `bash Command`.",
        );
      else if (page.kind === "model" && !fence.label && !/^(mermaid|output)$/i.test(fence.lang))
        report(
          place,
          "This fence has no label.",
          "Add one after the language: Command, Example or Output.",
        );
    }
  },
};
