// Apart from site.ts, so that a rule can use these without loading the Markdown parser.
import { dirname, join, relative, resolve } from "node:path";
import type { Page } from "./page.ts";
import { toPosix } from "./text.ts";

export const sitePathOf = (root: string, file: string) => toPosix(relative(root, file));
export const routeOf = (root: string, file: string) =>
  sitePathOf(root, file).replace(/\.mdx?$/i, "");

/** The file that an import names. An absolute path starts at the site's root. */
export const importedFile = (root: string, page: Page, from: string) =>
  from.startsWith("/") ? join(root, from) : resolve(dirname(page.file), from);
