import { topOf } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const strayFile: Rule = {
  id: "stray-file",
  severity: "warning",
  item: "Lockfiles and editor settings",
  reason: "They slip in from the author's machine.",
  passes: [{ page: "It runs on one node." }],
  fails: [
    { files: { ".vscode/settings.json": "{}\n" }, at: "" },
    { files: { "package-lock.json": "{}\n" }, at: "" },
  ],
  change({ files }, report) {
    for (const { file, role, status } of files)
      if (role === "stray" && status !== "deleted")
        report(
          topOf(file),
          "This is a lockfile or an editor's setting.",
          "Take it out of the change.",
        );
  },
};
