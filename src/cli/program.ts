import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addBuild } from "./commands/build.ts";
import { addDev } from "./commands/dev.ts";
import { addInstall } from "./commands/install.ts";
import { addRender } from "./commands/render.ts";

/** Commands declare their arguments here and import their work on use, so each starts quickly. */
export function createProgram(): Command {
  const program = new Command("cookbook")
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride();
  addRender(program);
  addBuild(program);
  addDev(program);
  addInstall(program);
  return program;
}
