import type { Rule } from "../rule.ts";
import { BENCHMARK_RULES } from "./benchmark/index.ts";
import { CELL_RULES } from "./cell/index.ts";
import { CHANGE_RULES } from "./change/index.ts";
import { CONFIG_RULES } from "./config/index.ts";
import { PAGE_RULES } from "./page/index.ts";
import { SITE_RULES } from "./site/index.ts";

/** The parts of the review checklist. */
export const CHECKLIST: Record<string, Rule[]> = {
  Config: CONFIG_RULES,
  Cells: CELL_RULES,
  Benchmarks: BENCHMARK_RULES,
  Pages: PAGE_RULES,
  Site: SITE_RULES,
  "The change": CHANGE_RULES,
};

export const RULES: Rule[] = Object.values(CHECKLIST).flat();
