import { matchesIn, replacing } from "../../places.ts";
import type { Rule } from "../../rule.ts";

const LAUNCH = /\b(?:python[\d.]* +)?-m +sglang\.launch_server\b/g;
const FIX = "Write `sglang serve`.";
const MESSAGE = "`python -m sglang.launch_server` is the old way to start SGLang.";

export const launchServer: Rule = {
  id: "launch-server",
  severity: "error",
  item: "`python -m sglang.launch_server`",
  reason: "The cookbook starts every server with `sglang serve`.",
  fixable: true,
  passes: [{ page: "```bash Command\nsglang serve --model-path m\n```" }],
  fails: [
    {
      page: "```bash Command\npython3 -m sglang.launch_server --model-path m\n```",
      at: "launch_server",
    },
  ],
  page(page, report) {
    if (page.kind === "other") return;
    for (const match of matchesIn(page, LAUNCH)) {
      // After `/opt/venv/bin/` or `python -u`, the swap would name another program.
      const isPlain = match.text.startsWith("python") && page.text[match.start - 1] !== "/";
      report(match, MESSAGE, FIX, isPlain ? replacing(match, match.text, "sglang serve") : []);
    }
  },
};
