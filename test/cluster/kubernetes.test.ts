import { afterAll, beforeAll, expect, test } from "vitest";
import { corpus } from "../support/corpus.ts";
import { corpusJobs } from "../support/corpus-jobs.ts";
import { configOf, jobOf, podProcesses, podTemplateOf, recipeEnv } from "../support/launch.ts";
import { targetOf, withoutHead } from "../support/launch.ts";
import { startApiServer } from "./api-server.ts";
import { hostileJobs, roleJobs } from "./cases.ts";

let server;
beforeAll(async () => {
  server = await startApiServer();
});
afterAll(() => server?.stop());

const manifestOf = (job) => targetOf("kubernetes").render(job)[0].text;

function dryRun(documents) {
  const words = ["create", "--dry-run=server", "--validate=strict", "-o", "json", "-f", "-"];
  const { status, stdout, stderr } = server.kubectl(words, documents.join("\n---\n"));
  if (status || stderr) throw new Error(stderr);
  return stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text));
}

/** The resources as the server would store them. It checks a LeaderWorkerSet's pods too. */
function accepted(manifests) {
  const resources = dryRun(manifests);
  const templates = resources
    .filter(({ kind }) => kind === "LeaderWorkerSet")
    .map((set) => ({
      apiVersion: "v1",
      kind: "PodTemplate",
      metadata: { name: set.metadata.name },
      template: podTemplateOf(set),
    }));
  if (templates[0]) dryRun([JSON.stringify({ apiVersion: "v1", kind: "List", items: templates })]);
  return resources;
}

const view = ({ argv, env }) => ({ argv: withoutHead(argv), env: recipeEnv(env) });

test.each(corpus)("the API server accepts every cell of $name, arguments intact", ({ name }) => {
  const cells = corpusJobs.filter((cell) => cell.name === name);
  const resources = accepted(cells.map(({ job }) => manifestOf(job())));
  expect(podProcesses(resources).map(view)).toEqual(
    cells.flatMap(({ processes }) => processes.map(view)),
  );
});

test.each([{}, { rdma: false, nvlink: false, claim: true }])(
  "it accepts both roles and the router with %j",
  (switches) => {
    const jobs = [...roleJobs({}, switches).values()];
    expect(jobs.length).toBeGreaterThan(5);
    expect(accepted(jobs.map(manifestOf)).filter(podTemplateOf)).toHaveLength(jobs.length * 3);
  },
);

test("it accepts a manifest that waits for an unfilled value", () => {
  const resources = accepted([
    manifestOf(jobOf(configOf({ flags: ["--lora-paths a=<adapter_path>"] }))),
  ]);
  expect(() => podProcesses(resources)).toThrow("ADAPTER_PATH");
});

test("hostile text stays literal", () => {
  const cases = hostileJobs(60);
  const workloads = accepted(cases.map(({ job }) => manifestOf(job))).filter(podTemplateOf);
  expect(workloads.map((workload) => view(podProcesses([workload])[0]))).toEqual(
    cases.map(({ argv, env }) => ({ argv, env })),
  );
});

test.each([
  [1, "startupProbe"],
  [2, "startupProbe"],
  [2, "restartPolicy"],
  [2, "numNodes"],
])("on %i nodes, it rejects a misspelt %s", (nodes, key) => {
  const manifest = manifestOf(jobOf(configOf({ hw: "gb200", nodes })));
  expect(() => accepted([manifest.replace(key, `${key}x`)])).toThrow(`${key}x`);
});
