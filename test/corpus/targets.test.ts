import { describe, expect, test } from "vitest";
import { corpusJobs } from "../support/corpus-jobs.ts";
import { launch, recipeEnv, TARGET_IDS, withoutHead } from "../support/launch.ts";

test("the corpus has all of its commands", () => {
  expect(corpusJobs).toHaveLength(247);
});

describe.each(TARGET_IDS)("%s", (id) => {
  const findsHead = id === "slurm" || id === "kubernetes";
  const hasImage = id !== "python" && id !== "slurm";
  const view = ({ argv, env }, image) => ({
    argv: findsHead ? withoutHead(argv) : argv,
    env: recipeEnv(env),
    image: hasImage && image,
  });

  test.each(corpusJobs)("delivers $title to every node", ({ job, processes, image }) => {
    expect(launch(id, job()).map((process) => view(process, process.image))).toEqual(
      processes.map((process) => view(process, image)),
    );
  });

  const unfilled = corpusJobs.filter(
    ({ needsAdapter, processes }) => needsAdapter || (processes[1] && !findsHead),
  );
  test.each(unfilled)("stops $title and names its unset value", ({ job, needsAdapter }) => {
    expect(() => launch(id, job(needsAdapter ? { NODE0_IP: "192.0.2.1" } : {}))).toThrow(
      needsAdapter ? /^Stopped.*ADAPTER_PATH/ : /^Stopped.*NODE0_IP/,
    );
  });
});
