import type { Command } from "commander";
import { withExamples } from "../arguments.ts";
import type { BuildOptions } from "../build.ts";

export function addInstall(program: Command): void {
  const command = program
    .command("install")
    .description("Put the engines and their stylesheet into a Mintlify site, or update them.")
    .argument("<site>", "a folder with docs.json")
    .option("--force", "replace files that cookbook did not write, such as an older engine")
    .action(async (site: string, options: BuildOptions) => {
      await (await import("../build.ts")).install(site, options);
    });
  withExamples(command, "cookbook install docs", "cookbook install docs --force");
}
