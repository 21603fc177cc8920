import { placeIn } from "../../places.ts";
import type { Rule } from "../../rule.ts";

export const literalExport: Rule = {
  id: "literal-export",
  severity: "error",
  item: "Not one literal export: a call, spread, IIFE or outer name outside functions; a default export",
  reason: "Mintlify keeps only the export that a page imports, and drops one that is computed.",
  passes: [{ config: 'modelName: "Laguna-" + "M.1"' }],
  fails: [
    { config: 'supportedHardware: [...HOPPER, "b200"]', at: "HOPPER" },
    { config: 'modelName: (() => "Laguna")()', at: "modelName" },
    { replace: ["config", "export const config =", "export default"], at: "export default" },
  ],
  file({ literal, faults }, report) {
    for (const fault of faults)
      if (fault.kind === "export" || fault.kind === "not-literal")
        report(placeIn(literal, fault), fault.message, fault.fix);
  },
};
