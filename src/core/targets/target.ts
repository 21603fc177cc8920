import { launchOf, type Job, type Launch } from "../job.ts";
import type { Plan } from "../plan.ts";

/** One tab of a target: the text that Copy gives. */
export interface Script {
  /** Names the tab. Empty when there is only one. */
  label: string;
  text: string;
  /** The plan and node that it starts. Absent on a router, or a script that starts them all. */
  plan?: Plan;
  rank?: number;
  /** The name to download it under. */
  file?: string;
}

export interface Switch {
  id: string;
  label: string;
  /** Its state until the reader sets it. */
  preset: boolean;
}

export interface Target {
  id: string;
  label: string;
  /** The `runModes` entry that offers it. */
  mode: "python" | "docker";
  /** A line under the text, such as what Verified does not cover. */
  note?: string;
  /** The on-off options that matter for this job. */
  switches?(job: Job): Switch[];
  /** In starting order. Throws a Refusal for a job that it cannot express. */
  render(job: Job): Script[];
}

export const isOn = (job: Job, { id, preset }: Switch): boolean => job.switches[id] ?? preset;

/** Text as `#` comment lines, in shell and YAML alike. No line break lets it out. */
export const comments = (lines: string[]): string =>
  lines
    .flatMap((line) => line.split(/[\p{Cc}\u2028\u2029]/u))
    .map((line) => `# ${line}\n`)
    .join("");

/** Joins shell lines into one command. */
export const continued = (lines: string[]): string => lines.join(" \\\n");

/** A script for each node of each worker. */
export const scriptPerNode = (job: Job, write: (launch: Launch) => string): Script[] =>
  job.workers.flatMap((plan) =>
    Array.from({ length: plan.nodes }, (_, rank) => ({
      label: [
        plan.role === "prefill" ? "Prefill" : plan.role && "Decode",
        plan.nodes > 1 ? `Node ${rank}` : "",
      ]
        .join(" ")
        .trim(),
      text: comments(plan.hints) + write(launchOf(job, plan, { NODE_RANK: `${rank}` })),
      plan,
      rank,
    })),
  );
