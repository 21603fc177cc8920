import type { Files, Generator } from "../../snippets/generator.ts";

/** The manual's references. Only a checkout has a manual. */
export const references: Generator = async ({ checkout }): Promise<Files> => {
  if (!checkout) return {};
  const { createProgram } = await import("../../cli/program.ts");
  const { commandsPage } = await import("./commands.ts");
  const { fieldsPage } = await import("./fields.ts");
  return {
    "manual/commands.mdx": commandsPage(createProgram()),
    "manual/fields.mdx": fieldsPage(),
  };
};
