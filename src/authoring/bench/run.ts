/** One benchmark run, whichever client made it. Only these facts ever leave a result file. */
export interface Run {
  /** `file:line`, to open a message. */
  place: string;
  dataset?: string;
  /** Requested lengths. */
  isl?: number;
  osl?: number;
  /** `null` when the client set no limit. */
  concurrency?: number | null;
  /** Requests a second, when the client paced them. */
  rate?: number;
  completed?: number;
  failed?: number;
  /** Mean lengths that the requests really had. */
  meanInput?: number;
  meanOutput?: number;
  /** Medians, in milliseconds. */
  ttft?: number;
  tpot?: number;
  itl?: number;
  /** Tokens a second, over all GPUs. */
  throughput?: number;
  outputThroughput?: number;
  server?: Server;
}

/** What the server said of itself. */
export interface Server {
  version?: string;
  model?: string;
  gpus?: number;
  /** The algorithm, or `null` for none. */
  speculation?: string | null;
}

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json => typeof value === "object" && !!value;

/** A figure, if the value is one. */
export const figure = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 && value < 1e15 ? value : undefined;

/** A short name, if the value is one. Anything else could disguise a message. */
export const shortName = (value: unknown): string | undefined =>
  typeof value === "string" && /^[\w./@+#: -]{1,200}$/.test(value) ? value : undefined;

export const per = (total: number | undefined, count: number | undefined) =>
  total !== undefined && count ? total / count : undefined;

/** SGLang's and TensorRT-LLM's clients record the random lengths even where nothing used them. */
export function requested(dataset: string | undefined, isl: unknown, osl: unknown) {
  const used = /^(random|image)/.test(dataset ?? "");
  return used ? { dataset, isl: figure(isl), osl: figure(osl) } : { dataset };
}
