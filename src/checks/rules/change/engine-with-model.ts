import { topOf } from "../../places.ts";
import type { Rule } from "../../rule.ts";

const CONFIG = 'export const config = { modelName: "Rocket" };\n';
const ENGINE = { "src/snippets/_deployment.jsx": "export const Deployment = () => 1;\n" };

export const engineWithModel: Rule = {
  id: "engine-with-model",
  severity: "error",
  item: "Engines edited in a change that adds a model, the hardware catalog included",
  reason:
    "A model is data. An engine edit reaches every other model's page, and is easily missed beside one.",
  passes: [{ files: { "src/snippets/configs/acme/rocket.jsx": CONFIG } }],
  fails: [{ files: { "src/snippets/configs/acme/rocket.jsx": CONFIG, ...ENGINE }, at: "" }],
  change({ files, models }, report) {
    if (!models.some(({ isAdded }) => isAdded)) return;
    for (const { file, role } of files)
      if (role === "engine")
        report(
          topOf(file),
          "The engines are edited in a change that adds a model.",
          "Split the change. A new GPU can go in the config's own `hardware`.",
        );
  },
};
