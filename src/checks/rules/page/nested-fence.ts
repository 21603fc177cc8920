import { fenceFaults, openerOf } from "../../page/fences.ts";
import type { Rule } from "../../rule.ts";

export const nestedFence: Rule = {
  id: "nested-fence",
  severity: "warning",
  item: "A nested fence without four backticks outside",
  reason: "The inner fence's end closes the outer one.",
  passes: [{ page: "````text Output\n```python\nprint(1)\n```\n````" }],
  fails: [{ page: "```text Output\n```python\nprint(1)\n```\n```", at: "```text" }],
  page(page, report) {
    for (const fence of fenceFaults(page).nested)
      report(
        page.at(openerOf(fence)),
        "This fence holds another that is as long.",
        "Open and close the outer one with four backticks.",
      );
  },
};
