import { scriptOf } from "../job.ts";
import { quote, quoteAll } from "../shell.ts";
import { continued, scriptPerNode, type Target } from "./target.ts";

export const python: Target = {
  id: "python",
  label: "Python",
  mode: "python",
  render: (job) => [
    ...scriptPerNode(job, ({ env, flags }) =>
      continued([
        ...env.map(([name, value]) => `${name}=${quote(value)}`),
        "sglang serve",
        ...flags.map((words) => `  ${quoteAll(words)}`),
      ]),
    ),
    ...(job.router ? [{ label: "Router", text: scriptOf(job, job.router.command) }] : []),
  ],
};
