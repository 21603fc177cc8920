import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { disk } from "../sources/files.ts";
import { readText } from "../sources/text.ts";
import { writeFiles } from "../sources/write.ts";
import type { Files, Generator } from "./generator.ts";
import { markOf } from "./mark.ts";
import { packageRoot } from "./package.ts";

const SAVED = join(packageRoot, "dist/engines.json");
const INPUTS = ["src/core", "src/engines", "src/snippets"];

function hashOfInputs() {
  const hash = createHash("sha256").update(manifest.dependencies.esbuild);
  for (const folder of INPUTS)
    for (const file of disk.list(join(packageRoot, folder))) hash.update(disk.bytes(file));
  return hash.digest("hex");
}

/** The engines' snippets and stylesheet. The package ships them, so only a checkout compiles. */
export async function engineFiles(): Promise<Files> {
  const inputs = hashOfInputs();
  const saved =
    existsSync(SAVED) && (JSON.parse(readText(SAVED)) as { inputs: string; files: Files });
  if (saved && saved.inputs === inputs) return saved.files;
  const files = await (await import("./engines.ts")).compileEngines();
  writeFiles([{ path: SAVED, content: JSON.stringify({ inputs, files }) }]);
  return files;
}

/** Another site gets the engines from `install`. From then on, `build` keeps them current. */
export const installedEngines: Generator = ({ site, checkout }) => {
  const deployment = join(site, "src/snippets/_deployment.jsx");
  return checkout || (existsSync(deployment) && markOf(readText(deployment))) ? engineFiles() : {};
};
