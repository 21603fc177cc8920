import * as z from "zod";
import { match } from "./cell.ts";

const figure = z.number().nonnegative().nullish();

export const percentile = z.enum(["P50", "Mean"]);
export const scores = z.record(z.string(), z.number().nullable());

export const speedRow = z.object({
  workload: z.object({
    dataset: z.string().optional(),
    isl: figure.describe("Requested input length, in tokens."),
    osl: figure.describe("Requested output length, in tokens."),
    max_concurrency: figure,
    num_prompts: figure,
  }),
  ttft_ms: figure,
  tpot_ms: figure,
  itl_ms: figure,
  tokens_per_sec_per_gpu: figure.describe("Input and output tokens together."),
  output_tokens_per_sec_per_gpu: figure,
  actual_isl: figure.describe("Mean input length that the run really had."),
  actual_osl: figure.describe("Mean output length that the run really had."),
});
export type SpeedRow = z.infer<typeof speedRow>;

export const benchmark = z.object({
  match: match.describe("May be partial or name overlays. The most specific entry wins."),
  sglang_version: z.string().nullish().describe("The build that was measured."),
  latencyPercentile: percentile.optional(),
  speed: z.union([speedRow, z.array(speedRow)]).nullish(),
  accuracy: scores.nullish(),
  notes: z.string().nullish().describe("Shown beside the figures."),
  benchmarkCommands: z.literal(false).optional().describe("Hides Reproduce."),
  fingerprint: z.string().optional().describe("Of the command measured, to spot stale figures."),
});
export type Benchmark = z.infer<typeof benchmark>;

export const benchmarksSchema = z.array(benchmark);
