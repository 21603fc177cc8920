import { present } from "./collections.ts";
import { factsOf } from "./facts.ts";
import type { Command } from "./flags.ts";

/** The entries of a command that trade accuracy for speed: a quantized KV cache, FP4 activations. */
export const lossyEntries = ({ env, flags }: Command): string[] =>
  [...env, ...flags].filter((entry) =>
    /^\s*--kv-cache-dtype[\s=]+\S*fp[48]|^\w+_FP4_ACTS=\W?(1|true)/i.test(entry),
  );

/** What SGLang will do with this command that its flags do not say. */
export function surprises({ flags }: Command): string[] {
  const { values, size, tp, allToAll, speculation, dpAttention } = factsOf(flags);
  return present([
    speculation &&
      !values.has("max-running-requests") &&
      "With speculation and no --max-running-requests, SGLang picks a low limit (48 for most models). Set it for more concurrent requests.",
    allToAll &&
      values.has("ep-size") &&
      size("ep") !== tp &&
      `With ${allToAll}, SGLang ignores this EP and uses TP, ${tp}.`,
    values.has("enable-dp-attention") && !dpAttention && "At DP 1, SGLang turns DP attention off.",
  ]);
}
