import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

const FIX =
  "Correct the function, so that it gives a value of the field's type for every selection.";

export const functionFails: Rule = {
  id: "function-fails",
  severity: "error",
  item: "A function that throws or returns the wrong type on a reachable selection",
  reason:
    "A reader who makes that selection gets an error in place of a command. Functions are tried in a sandbox, on every cell and on its overlay picks.",
  passes: [{ config: 'dockerMounts: ({ hw }) => (hw === "b200" ? ["/data:/data"] : [])' }],
  fails: [
    {
      config: 'dockerMounts: ({ hw }) => ({ h200: ["/data:/data"] })[hw].slice()',
      at: "dockerMounts",
    },
    {
      config: 'dockerMounts: ({ hw }) => (hw === "b200" ? "/data:/data" : [])',
      at: "dockerMounts",
    },
  ],
  file({ literal, faults }, report) {
    for (const fault of faults)
      if (fault.kind === "function") report(placeIn(literal, fault), fault.message, FIX);
  },
  model({ failures, at }, report) {
    for (const { path, message } of failures) report(at(...path), message, FIX);
  },
};
