import * as z from "zod";
import { computed, constraint, env, flags, fn, id, scalar, showWhen, strings } from "./shared.ts";
import type { Scope, Selection } from "./shared.ts";

const limits = z.object({
  hide: constraint.optional(),
  disable: z
    .union([z.boolean(), constraint, z.array(z.object({ when: constraint, reason: z.string() }))])
    .optional()
    .describe("`true`, a constraint, or a list of `{when, reason}` where the first match wins."),
  disabled: computed(z.boolean()).optional(),
  disableReason: computed(z.string()).optional(),
});
export type Limits = z.infer<typeof limits>;

const choice = limits.extend({
  id: scalar.optional().describe("`null` inherits from the recipe."),
  value: scalar.optional().describe("Another name for `id`."),
  label: z.string().optional(),
  note: z.string().optional().describe("Shown while this choice is on."),
});
export type Choice = z.infer<typeof choice>;

const values = z.array(z.union([scalar, choice]));
const preset = choice.extend({ flags: flags.optional(), env: env.optional() });
const axis = z.object({ showWhen: showWhen.optional() });

const attention = axis.extend({
  knobs: z.array(
    limits.extend({
      id: z.enum(["tp", "cp", "cpStrategy", "dpAttn"]),
      label: z.string().optional(),
      values,
      labels: z.record(z.string(), z.string()).optional(),
      freeSize: z.boolean().optional().describe("Lets CP differ from TP without DP attention."),
    }),
  ),
});

const moe = axis.extend({
  backend: limits
    .extend({
      label: z.string().optional(),
      options: z.array(
        preset.extend({ requiresHw: strings.optional(), excludesStrategy: strings.optional() }),
      ),
    })
    .optional(),
  ep: limits.extend({ label: z.string().optional(), values }).optional(),
  megamoeQuant: z.object({ stripEnv: strings.optional(), options: z.array(preset) }).optional(),
});

const parsers = axis.extend({
  items: z.array(limits.extend({ id: z.string(), label: z.string(), flag: flags.element })),
});

const speculative = axis.extend({ options: z.array(preset) });

const pdDisagg = axis.extend({
  modes: values.optional().describe("Without it, the role comes from the selection."),
  transferBackends: z
    .array(preset.extend({ envWhen: constraint.optional() }))
    .optional()
    .describe("The first is the default."),
  ibDevices: values.optional(),
  router: z.object({ port: z.int().optional(), command: z.string() }).optional(),
  routerOverrides: z
    .array(z.object({ when: constraint, port: z.int().optional(), command: z.string() }))
    .optional(),
  incompatibleSpeculativeAlgorithms: strings.optional(),
});

const hisparse = axis.extend({
  requiredFlags: flags.optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  hostRatios: values.optional(),
  defaultHostRatio: z.number().optional(),
});

const cacheIo = z.object({
  memLayout: z.string().optional(),
  ioBackend: z.string().optional(),
  ratio: z.number().optional(),
});
const roleMatch = {
  when: constraint.optional(),
  mode: z.string().optional(),
  transferBackend: z.string().optional(),
};

const hicache = axis.extend({
  backends: z.array(z.union([scalar, preset])).optional(),
  writePolicies: values.optional(),
  defaultBackend: z.string().nullish(),
  requiredFlags: flags.optional(),
  requiredEnv: env.optional(),
  excludesHw: strings.optional(),
  amdIo: cacheIo.optional(),
  amdStorageFileOnly: z.boolean().optional(),
  roleOverrides: z
    .array(
      cacheIo.extend({
        ...roleMatch,
        writePolicy: z.string().optional(),
        prefetchPolicy: z.string().optional(),
      }),
    )
    .optional(),
  notices: z.array(z.object({ ...roleMatch, text: z.string() })).optional(),
});

const flagSelect = z.object({
  id: z.string(),
  title: z.string(),
  stripPrefixes: strings.optional(),
  stripEnv: strings.optional(),
  default: computed(id).optional().describe("The option shown when none matches the recipe."),
  control: z.literal("slider").optional(),
  showWhen: z
    .union([constraint, fn<(base: Selection, rowValues: Scope, valuesInBase: Scope) => unknown>()])
    .optional(),
  options: z.array(
    preset.extend({
      flags: z
        .union([flags, fn<(rowValues: Scope, base: Selection) => string[] | null>()])
        .nullish()
        .describe("`null` changes nothing."),
    }),
  ),
});

export const playgroundFeatures = z.object({
  attention: attention.optional(),
  moe: moe.optional(),
  parsers: parsers.optional(),
  speculative: speculative.optional(),
  pdDisagg: pdDisagg.optional(),
  hisparse: hisparse.optional(),
  hicache: hicache.optional(),
  flagSelects: z.array(flagSelect).optional(),
});
export type PlaygroundFeatures = z.infer<typeof playgroundFeatures>;
