import { references } from "../authoring/reference/generator.ts";
import { rulesPage } from "../checks/manual.ts";
import { finderIndex, recipeLists } from "./choosing.ts";
import { configSnippets } from "./configs.ts";
import type { Generator } from "./generator.ts";
import { installedEngines } from "./precompiled.ts";

/** Everything that `build` writes, `build --check` compares and the preview serves from memory. */
export const GENERATORS: Generator[] = [
  // One a line.
  configSnippets,
  installedEngines,
  recipeLists,
  finderIndex,
  references,
  rulesPage,
];
