import { fenceFaults, openerOf } from "../../page/fences.ts";
import type { Rule } from "../../rule.ts";

export const unclosedFence: Rule = {
  id: "unclosed-fence",
  severity: "error",
  item: "An unclosed fence",
  reason: "All that follows it shows as code.",
  passes: [{ page: "```bash Command\nnvidia-smi\n```" }],
  fails: [
    { page: "```bash Command\nnvidia-smi", at: "```bash" },
    { page: "```bash Command\nnvidia-smi\n\n```text Output\nH200\n```", at: "```bash" },
  ],
  page(page, report) {
    for (const fence of fenceFaults(page).unclosed)
      report(
        page.at(openerOf(fence)),
        "This fence is not closed.",
        `Close it with ${fence.marker}.`,
      );
  },
};
