import { findAndRemoveImports, getAST, resolveAllImports, stringifyTree } from "@mintlify/common";
import { getMdx } from "@mintlify/common/server-mdx";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Reads a site's files by the path that pages import them under. */
export const filesOf = (site) => (path) => readFileSync(join(site, path), "utf8");

/** Runs Mintlify's own compiler on a page's text. Returns the script that readers download. */
export async function compilePage(text, read, path = "/page.mdx") {
  const page = await findAndRemoveImports(getAST(text, path));
  const snippets = Object.keys(page.importMap).map((filename) => ({
    filename,
    tree: getAST(read(filename), filename),
  }));
  const tree = await resolveAllImports({
    snippets,
    fileWithImports: { ...page, filename: path },
    onWarning(warning) {
      throw new Error(`Mintlify warns of ${path}: ${JSON.stringify(warning)}`);
    },
  });
  const { mdxSource, parseFailed } = await getMdx({
    path,
    content: stringifyTree(tree),
    metadata: {},
    snippets: [],
    subdomain: "cookbook",
    codeStyling: "system",
  });
  if (parseFailed) throw new Error(`Mintlify cannot parse ${path}`);
  return mdxSource.compiledSource;
}
