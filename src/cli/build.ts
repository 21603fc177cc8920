import { messageOf, refuse } from "../core/refusal.ts";
import { differences, staleFiles, update, type StaleFile } from "../snippets/build.ts";
import { targetAt } from "../snippets/generator.ts";
import { GENERATORS } from "../snippets/generators.ts";
import { engineFiles } from "../snippets/precompiled.ts";
import { shownPath } from "../sources/text.ts";

export interface BuildOptions {
  check?: boolean;
  force?: boolean;
}

function write(stale: StaleFile[], force?: boolean) {
  update(stale, force);
  for (const { path, content } of stale)
    console.log(`${content === null ? "removed" : "wrote"} ${shownPath(path)}`);
}

export async function build(site: string | undefined, { check, force }: BuildOptions) {
  const stale = await staleFiles(targetAt(site));
  if (!stale.length) return console.log("Generated files are up to date.");
  if (!check) return write(stale, force);
  for (const { path, state } of stale) console.log(`${state} ${shownPath(path)}`);
  refuse("Generated files are stale. Run `cookbook build`, and commit the result.");
}

export async function install(site: string, { force }: BuildOptions) {
  const target = targetAt(site);
  // One broken config must not keep the engines from every other page.
  let obstacle: string | undefined;
  const stale = await staleFiles(target, [engineFiles, ...GENERATORS]).catch(
    async (error: unknown) => {
      obstacle = messageOf(error);
      return differences(target, await engineFiles());
    },
  );
  if (stale.length) write(stale, force);
  else console.log("The engines are up to date.");
  if (obstacle)
    refuse(
      `${obstacle}\nThe engines are installed. Correct this, then run \`cookbook build\` for the indexes.`,
    );
}
