import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addRender } from "./commands/render.ts";

/** Commands declare their arguments here and import their work on use, so each starts quickly. */
export function createProgram(): Command {
  const program = new Command("cookbook")
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride();
  addRender(program);
  return program;
}
