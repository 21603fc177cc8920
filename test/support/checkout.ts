import { join } from "node:path";
import { tempFolder } from "./cli.ts";

export const configText = (tp = 2) => `export const config = {
  modelName: "Tiny",
  supportedHardware: ["h200"],
  matchDims: [],
  modelNames: { default: "acme/Tiny" },
  cells: [{ match: { hw: "h200" }, flags: ["--model-path {{MODEL_NAME}}", "--tp ${tp}"] }],
}`;

export const typedConfigText = (tp) =>
  `import type { Config } from "../../schema/index.ts";\n\n${configText(tp)} satisfies Config;\n`;

export const modelPage = `---
title: Tiny
description: A small model.
---

import { Deployment } from "/src/snippets/_deployment.jsx";
import { config } from "/src/snippets/configs/acme/tiny.jsx";

## Deployment

<Deployment config={config} />
`;

const pages = {
  "docs.json": JSON.stringify({ name: "Acme", navigation: { pages: ["tiny"] } }),
  "tiny.mdx": modelPage,
};

/** Someone else's site, with one model in a .jsx config and no engines. */
export const tinySite = (files = {}) =>
  tempFolder({ ...pages, "src/snippets/configs/acme/tiny.jsx": `${configText()};\n`, ...files });

/** A folder laid out as this project is, with one typed config. */
export function tinyCheckout(files = {}) {
  const checkout = tempFolder({
    "package.json": '{ "name": "cookbook-engine" }',
    "src/configs/acme/tiny.ts": typedConfigText(),
    ...Object.fromEntries(Object.entries(pages).map(([path, text]) => [`docs/${path}`, text])),
    ...files,
  });
  return { checkout, site: join(checkout, "docs") };
}
