import { flagValues } from "./flags.ts";

/** The three spellings that switched prefill CP on before `--enable-prefill-cp`. */
export const OLD_CP_SWITCH = /^enable-(dsa-|nsa-)?prefill-context-parallel$/;

/** What a command's flags amount to. A size that is still a placeholder is NaN. */
export function factsOf(flags: string[]) {
  const values = flagValues(flags);
  const size = (name: string) => +(values.get(`${name}-size`) ?? 1);
  const [tp, pp, dp] = [size("tp"), size("pp"), size("dp")];
  // SGLang quietly turns DP attention off at dp 1.
  const dpAttention = dp > 1 && values.has("enable-dp-attention");
  const oldCpMode = ["dsa-", "nsa-", ""]
    .map((kind) => values.get(`${kind}prefill-cp-mode`))
    .join("");
  const allToAll = values.get("moe-a2a-backend");
  return {
    values,
    size,
    tp,
    pp,
    dp,
    dpAttention,
    /** Diffusion servers state their GPU count outright. */
    gpus: +(values.get("num-gpus") ?? tp * pp * (dpAttention ? 1 : dp)),
    prefillCp:
      values.has("enable-prefill-cp") ||
      [...values.keys()].some((name) => OLD_CP_SWITCH.test(name)),
    cpStrategy:
      values.get("cp-strategy") ??
      (oldCpMode ? (oldCpMode === "in-seq-split" ? "zigzag" : "interleave") : undefined),
    allToAll: allToAll === "none" ? undefined : allToAll,
    speculation:
      values
        .get("speculative-algorithm")
        ?.toUpperCase()
        .replace("NEXTN", "EAGLE")
        .replace("NONE", "") || undefined,
    role: values.get("disaggregation-mode"),
  };
}

export type Facts = ReturnType<typeof factsOf>;

/** GPUs over all nodes. */
export const gpuCount = (command: { flags: string[] }): number => factsOf(command.flags).gpus;
