import { readText } from "../../sources/text.ts";
import { routeOf, type Site } from "../../sources/site.ts";

/** The model pages of a category, each with its vendor's folder. */
export const modelPages = (site: Site, category: string) =>
  site.pageFiles.flatMap((file) => {
    const [top, kind, vendor = "", page] = routeOf(site.root, file).split("/");
    return top === "cookbook" && kind === category && page ? { file, vendor } : [];
  });

/** The folder that the site already has for a name, or for the models of that organisation. */
export function vendorFor(site: Site, category: string, name: string, byNameOnly = false): string {
  const pages = modelPages(site, category);
  const known =
    pages.find(({ vendor }) => vendor.toLowerCase() === folderName(name).toLowerCase()) ??
    pages.find(({ file }) => !byNameOnly && readText(file).includes(`/configs/${name}/`));
  return known?.vendor ?? name;
}

/** A name as part of an address. */
export const folderName = (name: string): string => name.replaceAll(" ", "-");
