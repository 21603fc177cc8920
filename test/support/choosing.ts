// Made-up models for tests and benchmarks. Their figures were never measured.

const options = (...ids) => ids.map((id) => ({ id, label: id.toUpperCase() }));

export const cellOf = (hw, quant, flags = ["--tp 8"], more = {}) => ({
  match: { hw, quant },
  flags: ["--model-path {{MODEL_NAME}}", ...flags],
  ...more,
});

export const configOf = (more = {}) => ({
  modelName: "Toy",
  supportedHardware: ["h200", "b200"],
  quantizations: options("fp8", "fp4"),
  modelNames: { fp8: "acme/Toy-FP8", default: "acme/Toy" },
  cells: [cellOf("h200", "fp8"), cellOf("b200", "fp8"), cellOf("b200", "fp4")],
  ...more,
});

export const runOf = (ttft_ms, tpot_ms, tokens_per_sec_per_gpu, workload = {}) => ({
  workload: { dataset: "random", isl: 1024, osl: 128, max_concurrency: 8, ...workload },
  ttft_ms,
  tpot_ms,
  tokens_per_sec_per_gpu,
});

export const entryOf = (hw, quant, speed, more = {}) => ({
  match: { hw, quant },
  sglang_version: "0.5.16",
  speed,
  ...more,
});

export const publishedOf = (config, more = {}) => ({
  config,
  benchmarks: [],
  route: "models/toy",
  place: 0,
  ...more,
});

const HARDWARE = ["b300", "gb300", "b200", "gb200", "h200", "h100", "mi300x", "mi355x"];

/** A model with a recipe for each of 8 GPUs and `tiers` strategies, and `runs` runs of each. */
export function largeModel(name, tiers, runs) {
  const strategies = options(...Array.from({ length: tiers }, (_, tier) => `tier-${tier}`));
  const cells = HARDWARE.flatMap((hw, gpu) =>
    strategies.map(({ id }, tier) => ({
      match: { hw, strategy: id },
      verified: (gpu + tier) % 3 > 0,
      nnodes: tier % 4 === 3 ? 2 : 1,
      flags: ["--model-path {{MODEL_NAME}}", `--tp ${2 << (tier % 4)}`, `--random-seed ${tier}`],
    })),
  );
  const benchmarks = cells.map(({ match }, cell) => ({
    match,
    sglang_version: `0.5.${cell % 3}`,
    notes: `Note ${cell % 5}.`,
    speed: Array.from({ length: runs }, (_, run) => {
      const scatter = (step) => ((cell * runs + run) * step) % 997;
      return runOf(
        100 + scatter(389) * 9,
        3 + scatter(613) / 10,
        200 + scatter(613) * 5 + scatter(211),
        {
          max_concurrency: 2 ** run,
        },
      );
    }),
  }));
  const modelNames = { default: `acme/${name}` };
  return {
    config: { modelName: name, supportedHardware: HARDWARE, strategies, modelNames, cells },
    benchmarks,
  };
}

export const snippetOf = (name, value) => `export const ${name} = ${JSON.stringify(value)};\n`;

/** The files of a site with `.jsx` configs, a page for each model. */
export function siteOf(models) {
  const files = {};
  models.forEach(({ config, benchmarks = [] }, index) => {
    const path = `src/snippets/configs/acme/model-${index}`;
    files[`${path}.jsx`] = snippetOf("config", config);
    files[`${path}-benchmarks.jsx`] = snippetOf("benchmarks", benchmarks);
    files[`models/model-${index}.mdx`] = [
      `---\ntitle: Model ${index}\ndescription: Model number ${index}.\n---\n`,
      'import { Deployment } from "/src/snippets/_deployment.jsx";',
      `import { config } from "/${path}.jsx";`,
      `import { benchmarks } from "/${path}-benchmarks.jsx";\n`,
      "## Deployment\n\n<Deployment config={config} benchmarks={benchmarks} />\n",
    ].join("\n");
  });
  const pages = models.map((_, index) => `models/model-${index}`);
  return { ...files, "docs.json": JSON.stringify({ name: "Acme", navigation: { pages } }) };
}

/** A page with Deployment and Compare, on the snippets `${path}.jsx` and `${path}-benchmarks.jsx`. */
export const comparePage = (path) => `import { Deployment } from "/src/snippets/_deployment.jsx";
import { Compare } from "/src/snippets/_compare.jsx";
import { config } from "${path}.jsx";
import { benchmarks } from "${path}-benchmarks.jsx";

<Deployment config={config} benchmarks={benchmarks} />

<Compare config={config} benchmarks={benchmarks} />
`;

export const finderPage = (path, props = "") => `import { Finder } from "/src/snippets/_finder.jsx";
import { index } from "${path}";

<Finder index={index} ${props} />
`;
