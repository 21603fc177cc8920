import { accuracyLabels } from "./accuracy-labels.ts";
import { earlyEos } from "./early-eos.ts";
import { entryQuantization } from "./entry-quantization.ts";
import { entryWithoutCell } from "./entry-without-cell.ts";
import { flushCache } from "./flush-cache.ts";
import { mixedHarness } from "./mixed-harness.ts";
import { notePercentile } from "./note-percentile.ts";
import { outputOnlyThroughput } from "./output-only-throughput.ts";
import { percentile } from "./percentile.ts";
import { placeholderVersion } from "./placeholder-version.ts";
import { randomRangeRatio } from "./random-range-ratio.ts";
import { speedClient } from "./speed-client.ts";
import { staleFigures } from "./stale-figures.ts";
import { unpinnedVersion } from "./unpinned-version.ts";

/** In the order of the checklist. */
export const BENCHMARK_RULES = [
  entryWithoutCell,
  accuracyLabels,
  entryQuantization,
  placeholderVersion,
  unpinnedVersion,
  speedClient,
  flushCache,
  randomRangeRatio,
  earlyEos,
  percentile,
  notePercentile,
  outputOnlyThroughput,
  mixedHarness,
  staleFigures,
];
