import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { loadExport } from "../../src/sources/model.ts";

export const MATCH = {
  hw: "h200",
  variant: "default",
  quant: "bf16",
  strategy: "balanced",
  nodes: "single",
};

/** A small config, as people write them. */
export const CONFIG = `// Reviewed for the May release.
export const config = {
  modelName: "Example",
  supportedHardware: ["h200"], // more soon
  variants: [{ id: "default", label: "Example" }],
  quantizations: [{ id: "bf16", label: "BF16" }],
  strategies: [{ id: "balanced", label: "Balanced" }],
  nodesOptions: [{ id: "single", label: "1 node" }],
  modelNames: { "default|bf16": "org/Example" },
  dockerImages: { h200: "lmsysorg/sglang:v0.5.16" },
  cells: [
    {
      match: { hw: "h200", variant: "default", quant: "bf16", strategy: "balanced", nodes: "single" },
      verified: true,
      flags: [
        "--model-path {{MODEL_NAME}}",
        // Four is too few.
        "--tp 8",
        "--host {{HOST_IP}}",
        "--port {{PORT}}",
      ],
    }, // the flagship
  ],
};
`;

/** One line of SGLang's result file. Its figures are made up. */
export const resultLine = (fields = {}, server = {}) =>
  JSON.stringify({
    tag: null,
    backend: "sglang",
    dataset_name: "random",
    request_rate: "INF",
    max_concurrency: 4,
    random_input_len: 1000,
    random_output_len: 100,
    server_info: { model_path: "org/Example", tp_size: 8, version: "0.5.16", ...server },
    duration: 5,
    completed: 20,
    total_input_tokens: 20_000,
    total_output_tokens: 2000,
    output_throughput: 400,
    total_throughput: 4400,
    mean_ttft_ms: 130,
    median_ttft_ms: 110.254,
    mean_tpot_ms: 9.5,
    median_tpot_ms: 9,
    median_itl_ms: 8.5,
    ...fields,
  }).replace('"INF"', "Infinity");

/** A model from the text of its files, which need not be on disk. */
export async function modelOf(
  config = CONFIG,
  benchmarks = "export const benchmarks = [];\n",
  extension = ".jsx",
) {
  const one = await loadExport({ file: `/model${extension}`, text: config }, "config");
  const other = await loadExport({ file: "/model-benchmarks.jsx", text: benchmarks }, "benchmarks");
  return {
    config: one.value,
    configFile: one.literal,
    benchmarks: other.value,
    benchmarksFile: other.literal,
  };
}

/** The model once a proposal is carried out. */
export function after({ configFile, benchmarksFile }, { changes }) {
  const textOf = ({ file, text }) => changes.find(({ path }) => path === file)?.content ?? text;
  return modelOf(textOf(configFile), textOf(benchmarksFile), /\.\w+$/.exec(configFile.file)[0]);
}

/** Every file and folder under `folder`, with its bytes. */
export const snapshot = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((path) => [
      path,
      statSync(join(folder, path)).isFile() ? readFileSync(join(folder, path), "latin1") : null,
    ]),
  );

/** A site with no model yet. */
export const EMPTY_SITE = {
  "docs.json": `{
  "theme": "mint",
  "name": "Example",
  "colors": { "primary": "#000000" },
  "navigation": { "groups": [{ "group": "Start", "pages": ["index"] }] }
}
`,
  "index.mdx": "---\ntitle: Start\ndescription: Where to start.\n---\n",
};
