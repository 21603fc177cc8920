import fc from "fast-check";

/** Pieces that mean something to a shell, to YAML, to Compose, to Kubernetes or to sbatch. */
const PIECES = [
  ...Array.from("'\"\\`$!#&;|<>(){}[]*?~%@=,: \t\n\r\x01\x1b\x7f\x85\u00a0\u2028\ufeff\uffffé😀a0"),
  ..."$(echo) ${HOME} $HOME $$ $& $(HF_TOKEN) $(LWS_WORKER_INDEX) `echo` !! on null 1:30 0x1f".split(
    " ",
  ),
  "\n---\n",
  "\n#SBATCH --nodes=9\n",
  "\n}\n",
  "\\\n",
  ": ",
  " #",
];

export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(""))
  // That would be a placeholder.
  .filter((text) => !/\{\{\w+\}\}/.test(text));

/** What a field accepts: one line. */
export const hostileLine = hostileText.map((text) => `x${text.replace(/\p{Cc}/gu, "")}`);

export const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Hostile text in each place that must deliver it as it is. */
export const hostileCase = fc.record({
  flag: hostileText,
  env: hostileText,
  model: hostileText,
  preset: hostileText.filter((text) => !/<[\w -]+>/.test(text)),
  hint: hostileText,
  typed: hostileLine,
  nodes: fc.constantFrom(1, 2),
});

/** The options of `configOf`, the reader's values, and what node 0 must then receive. */
export const recipeOf = ({ flag, env, model, preset, hint, typed, nodes }) => ({
  options: {
    nodes,
    modelName: hint,
    modelNames: { default: model },
    placeholders: { PRESET: { target: "command", label: hint, default: preset } },
    multiNodeHints: { h200: [hint] },
    hardware: [{ id: "h200", label: hint }],
    env: [`TEXT=${quoted(env)}`, "FIELD={{TYPED}}"],
    flags: [
      `--text ${quoted(flag)}`,
      "--preset {{PRESET}}",
      "--typed name={{TYPED}}",
      `--json '{"a":"{{TYPED}}","b":[1]}'`,
    ],
  },
  values: { TYPED: typed, NODE0_IP: "192.0.2.1" },
  env: { TEXT: env, FIELD: typed },
  argv: [
    "sglang",
    "serve",
    "--model-path",
    model,
    "--tp",
    `${nodes * 4}`,
    ...(nodes > 1 ? ["--nnodes", "2", "--node-rank", "0", "--dist-init-addr", "HEAD:20000"] : []),
    "--text",
    flag,
    "--preset",
    preset,
    "--typed",
    `name=${typed}`,
    "--json",
    JSON.stringify({ a: typed, b: [1] }),
    "--host",
    "0.0.0.0",
    "--port",
    "30000",
  ],
});
