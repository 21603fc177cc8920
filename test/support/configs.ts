import { basename } from "node:path";

const modules = import.meta.glob("../../src/configs/*/*.ts", { eager: true });

/** The models of src/configs: `{ name, config, benchmarks }`. */
export const ourModels = Object.entries(modules)
  .filter(([, module]) => module.config)
  .map(([path, { config }]) => ({
    name: basename(path, ".ts"),
    config,
    benchmarks: modules[path.replace(/\.ts$/, "-benchmarks.ts")]?.benchmarks ?? [],
  }));
