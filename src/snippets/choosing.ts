import { groupBy } from "../core/collections.ts";
import { finderIndexOf } from "../core/finder-index.ts";
import { recipeList } from "../core/recipe-list.ts";
import { naming, published } from "../sources/published.ts";
import type { BuildInput, Files, Generator } from "./generator.ts";

const FINDER_INDEX = "src/snippets/_finder-index.jsx";

/** A folder of their own keeps the lists clear of a site's pages and its navigation. */
const listFileOf = (route: string): string => `recipes/${route}.mdx`;

const modelsOf = async ({ site, models }: BuildInput) =>
  (await models()).map((model) => published(site, model));

/** An entry a line, so that a change to one model is a small change to the file. */
const lines = (entries: unknown[]) =>
  `[\n${entries.map((entry) => `    ${JSON.stringify(entry)},\n`).join("")}  ]`;

export const finderIndex: Generator = async (input): Promise<Files> => {
  const models = await modelsOf(input);
  if (!models[0] && !input.checkout) return {};
  const fields = Object.entries(finderIndexOf(models)).map(
    ([name, entries]) => `  ${name}: ${lines(entries as unknown[])},\n`,
  );
  return { [FINDER_INDEX]: `export const index = {\n${fields.join("")}};\n` };
};

export const recipeLists: Generator = async (input) =>
  Object.fromEntries(
    [...groupBy(await modelsOf(input), ({ route }) => route)].map(([route, models]) => [
      listFileOf(route),
      naming(models, () => recipeList(models)),
    ]),
  );
