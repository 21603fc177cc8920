import type { Benchmark, Config, Selection } from "../schema/index.ts";
import { benchmarkFor, describesPlan, isStale } from "./benchmarks.ts";
import { groupBy } from "./collections.ts";
import { planFor, type Plan } from "./plan.ts";
import { reachable } from "./reachable.ts";
import { rowsOf } from "./rows.ts";

/** A command that the page offers, with the figures that its card shows. */
export interface Recipe {
  plan: Plan;
  entry?: Benchmark;
  /** The command has changed since the entry was measured. */
  stale: boolean;
}

const distinct = (selections: Selection[]) =>
  [...groupBy(selections, (selection) => JSON.stringify(selection)).values()].map(
    ([first]) => first!,
  );

/**
 * Each cell with a command that a reader can reach, under its default overlays, and then each
 * other overlay that has figures of its own. An entry that no recipe shows is in none.
 */
export function recipesOf(config: Config, benchmarks: Benchmark[] = []): Recipe[] {
  const overlaysOf = ({ match }: Benchmark): Selection =>
    Object.fromEntries(
      rowsOf(config).overlays.flatMap(({ id }) =>
        match[id] === undefined ? [] : [[id, `${match[id]}`]],
      ),
    );
  const measuredOverlays = distinct(benchmarks.map(overlaysOf))
    .filter((picks) => Object.keys(picks)[0])
    .flatMap((picks) =>
      reachable(config, picks).filter((selection) => {
        const entry = benchmarkFor(benchmarks, selection);
        return entry && JSON.stringify(overlaysOf(entry)) === JSON.stringify(picks);
      }),
    );
  return distinct([...reachable(config), ...measuredOverlays]).flatMap((selection) => {
    const plan = planFor(config, selection);
    const found = benchmarkFor(benchmarks, selection);
    const entry = found && describesPlan(config, found, plan) ? found : undefined;
    return plan.cell.redirect ? [] : { plan, entry, stale: !!entry && isStale(entry, plan) };
  });
}
