import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const HARDWARE = ["b200", "b300", "h200", "h100", "mi300x", "mi355x"];
const STRATEGIES = ["low-latency", "balanced", "high-throughput"];
const option = (id) => ({ id, label: id.toUpperCase() });

/** A model of 36 cells that passes every rule. Its figures are made up, and are for timing only. */
export function generatedModel(number) {
  const name = `Model-${number}`;
  const cells = HARDWARE.flatMap((hw) =>
    ["fp8", "bf16"].flatMap((quant) =>
      STRATEGIES.map((strategy, tier) => ({
        match: { hw, variant: "default", quant, strategy, nodes: "single" },
        env: [`SGLANG_CHUNK=${number}`],
        flags: [
          "--trust-remote-code",
          "--model-path {{MODEL_NAME}}",
          "--tp 8",
          ...(tier ? ["--dp 8", "--enable-dp-attention", "--moe-a2a-backend deepep"] : []),
          ...(tier < 2
            ? ["--speculative-algorithm EAGLE", `--speculative-num-steps ${3 - tier}`]
            : []),
          `--max-running-requests ${(tier + 1) * 64 + number}`,
          "--mem-fraction-static 0.85",
          "--host {{HOST_IP}}",
          "--port {{PORT}}",
        ],
      })),
    ),
  );
  const config = {
    modelName: name,
    paramsB: 100,
    supportedHardware: HARDWARE,
    variants: [option("default")],
    quantizations: ["fp8", "bf16"].map(option),
    strategies: STRATEGIES.map(option),
    nodesOptions: [option("single")],
    modelNames: { fp8: `acme/${name}-FP8`, bf16: `acme/${name}` },
    curl: `curl http://{{CURL_HOST}}:{{CURL_PORT}}/v1/completions -d '{"model": "{{MODEL_NAME}}"}'`,
    dockerImages: Object.fromEntries(HARDWARE.map((hw) => [hw, "lmsysorg/sglang:v0.5.16"])),
    github: { cookbookModel: `acme/${name}` },
    benchmarkCommands: {
      speed:
        "python3 -m sglang.benchmark.serving --dataset-name random --random-range-ratio 1.0 --flush-cache",
    },
    playgroundFeatures: {
      attention: {
        knobs: [
          { id: "tp", values: [null, 2, 4, 8] },
          { id: "dpAttn", values: [null, false, 4, 8] },
        ],
      },
      moe: { ep: { values: [null, 1, 8] } },
      parsers: {
        items: [{ id: "reasoning", label: "Reasoning", flag: "--reasoning-parser qwen3" }],
      },
      speculative: { options: [{ id: "current" }, { id: "off" }] },
      pdDisagg: {
        modes: ["off", "prefill", "decode"],
        transferBackends: [{ id: "mooncake" }, { id: "nixl" }],
      },
      hicache: { backends: ["file", "mooncake"], writePolicies: ["write_through", "write_back"] },
    },
    cells,
  };
  const benchmarks = cells.map(({ match }) => ({
    match,
    sglang_version: "0.5.16",
    speed: [1, 16].map((users) => ({
      workload: { dataset: "random", isl: 4096, osl: 1024, max_concurrency: users },
      ttft_ms: 200,
      tpot_ms: 10,
      tokens_per_sec_per_gpu: 61 * users,
    })),
  }));
  return { name, config, benchmarks };
}

const section = (number, link) => `## Topic ${number}

Serving a large model is a trade between **latency** and throughput. Raise \`--max-running-requests\` for
more users, and see [the first topic](#topic-1) or [another page](/${link}) before you change it.

- The first point has *emphasis* and \`code\`.
- The second point is a little longer than the first, as points tend to be.

<table>
  <tbody>
    <tr><td>GPU</td><td>Memory</td></tr>
    <tr><td>H200</td><td>141 GB</td></tr>
  </tbody>
</table>

<Accordion title="Request ${number}">

\`\`\`python Example
from openai import OpenAI

client = OpenAI(base_url="http://localhost:30000/v1", api_key="EMPTY")
reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": "Hi"}])
print(reply.choices[0].message.content)
\`\`\`

</Accordion>

<Accordion title="Example Output">

\`\`\`text Output
This stands in for an answer.
\`\`\`

</Accordion>
`;

/** Writes a clean site whose pages, of about 10 kB each, include one for each model. */
export function generateSite(folder, { pages = 300, models = 30 } = {}) {
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const routeOf = (number) =>
    `cookbook/autoregressive/Vendor${Math.floor(number / 10)}/Model-${number}`;
  const groups = new Map();
  for (let number = 0; number < pages; number++) {
    let panels = "";
    if (number < models) {
      const { config, benchmarks } = generatedModel(number);
      const stem = `src/snippets/configs/acme/model-${number}`;
      write(`${stem}.jsx`, `export const config = ${JSON.stringify(config, null, 2)};\n`);
      write(
        `${stem}-benchmarks.jsx`,
        `export const benchmarks = ${JSON.stringify(benchmarks, null, 2)};\n`,
      );
      panels = [
        'import { Deployment } from "/src/snippets/_deployment.jsx";',
        'import { Playground } from "/src/snippets/_playground.jsx";',
        `import { config } from "/${stem}.jsx";`,
        `import { benchmarks } from "/${stem}-benchmarks.jsx";\n`,
        "## Deployment\n\n<Deployment config={config} benchmarks={benchmarks} />\n",
        "## Playground\n\n<Playground config={config} />\n\n",
      ].join("\n");
    }
    const body = Array.from({ length: 12 }, (_, index) =>
      section(index + 1, routeOf((number + index) % pages)),
    );
    write(
      `${routeOf(number)}.mdx`,
      `---\ntitle: Model ${number}\ndescription: Serve model ${number}.\n---\n\n${panels}${body.join("\n")}`,
    );
    const group = `Vendor${Math.floor(number / 10)}`;
    groups.set(group, [...(groups.get(group) ?? []), routeOf(number)]);
  }
  // Stand-ins: `cookbook install` writes the real engines.
  write("src/snippets/_deployment.jsx", "export const Deployment = () => <div />;\n");
  write("src/snippets/_playground.jsx", "export const Playground = () => <div />;\n");
  const navigation = { groups: [...groups].map(([group, routes]) => ({ group, pages: routes })) };
  write(
    "docs.json",
    `${JSON.stringify({ theme: "mint", name: "Generated", colors: { primary: "#b4470f" }, navigation }, null, 2)}\n`,
  );
  return folder;
}
