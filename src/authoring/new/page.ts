import { stringify } from "yaml";
import type { ModelFacts } from "./choices.ts";

/** The families that the ComfyUI plugin names. Any other model gets its generic key. */
const COMFYUI_KEYS: [RegExp, string][] = [
  [/\/FLUX\.1-(dev|schnell)$/i, "flux"],
  [/\/Z-Image(-Turbo)?$/i, "z-image"],
  [/\/Qwen-Image-Edit(-\d{4})?$/i, "qwen-image-edit"],
  [/\/Qwen-Image(-\d{4})?$/i, "qwen-image"],
  [/\/Qwen-Image-2\.1$/i, "qwen-image-2.1"],
  [/\/MiniMax-H3$/i, "minimax-h3"],
];

const COMPARE = [
  'import { Compare } from "/src/snippets/_compare.jsx";\n',
  "## Compare hardware\n\n<Compare config={config} benchmarks={benchmarks} />\n\n",
];

const languageSections = `## Playground

Start from the recipe above and change it. A command that you change is unverified.

<Playground config={config} />
`;

const diffusionSections = (model: string) => `## 1. Run in ComfyUI

<ComfyUISupport model="${model}" />
`;

/**
 * A new model's page. `snippet` is its config's address, without the extension. Compare fills
 * as figures are imported, and needs our Deployment rather than a site's older one.
 */
export function pageFor(
  { id, name, vendor, kind }: ModelFacts,
  snippet: string,
  route: string,
  hasOurEngines: boolean,
): string {
  const [compareImport, compare] = kind === "text" && hasOurEngines ? COMPARE : ["", ""];
  const description = `Launch commands for serving ${name} by ${vendor} with SGLang.`;
  const [second, sections] =
    kind === "text"
      ? ['{ Playground } from "/src/snippets/_playground.jsx"', languageSections]
      : [
          '{ ComfyUISupport } from "/src/snippets/diffusion/comfyui-support.jsx"',
          diffusionSections(COMFYUI_KEYS.find(([pattern]) => pattern.test(id))?.[1] ?? kind),
        ];
  return `---
${stringify({ title: name, description, tag: "NEW" }, { version: "1.1", lineWidth: 0 })}---

import { Deployment } from "/src/snippets/_deployment.jsx";
import ${second};
${compareImport}import { config } from "${snippet}.jsx";
import { benchmarks } from "${snippet}-benchmarks.jsx";

Pick your hardware to get the command that serves [${name}](https://huggingface.co/${id}).

## Deployment

<Deployment config={config} benchmarks={benchmarks} />

Every recipe is also [listed as text](/recipes/${route}).

${compare}${sections}`;
}

/** A page without `tag: NEW` in its frontmatter. */
export const withoutNewTag = (text: string): string =>
  text.replace(/^\uFEFF?---[ \t]*\r?\n[^]*?\n---/, (frontmatter) =>
    frontmatter.replace(/^["']?tag["']?:[ \t]*(["']?)NEW\1[ \t]*(#.*)?\r?\n/im, ""),
  );
