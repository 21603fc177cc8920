// The package's main export: the pure core. It needs no React, DOM, Node or zod.
export { benchmarkFor, speedCommand, speedRows } from "./core/benchmarks.ts";
export { warningsFor } from "./core/cautions.ts";
export { draftOf, type Changes } from "./core/draft.ts";
export { factsOf, gpuCount, type Facts } from "./core/facts.ts";
export { CATALOG, hardwareOf, type Hardware } from "./core/hardware.ts";
export { createJob, curlOf, valueFaults, type Job } from "./core/job.ts";
export { readLink, writeLink, type Link } from "./core/link.ts";
export { memoryFit, type MemoryFit } from "./core/memory.ts";
export { planFor, type Plan, type Status } from "./core/plan.ts";
export { changedJob, changedPlan, offeredControls, whyRefused } from "./core/playground.ts";
export { processOf } from "./core/process.ts";
export { Refusal } from "./core/refusal.ts";
export { offeredRows, pick, resolve } from "./core/selection.ts";
export { startupBreaches } from "./core/startup.ts";
export { exactChanges, exactSelection, selectionsWith } from "./core/strict.ts";
export { scriptFor, TARGETS, targetsFor } from "./core/targets/index.ts";
export type { Script, Target } from "./core/targets/target.ts";
export type { Benchmark, Cell, Config, Selection } from "./schema/index.ts";
