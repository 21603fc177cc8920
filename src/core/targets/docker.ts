import { quoteAll } from "../shell.ts";
import { containerOf } from "./container.ts";
import { continued, scriptPerNode, type Target } from "./target.ts";

export const docker: Target = {
  id: "docker",
  label: "Docker",
  mode: "docker",
  render: (job) =>
    scriptPerNode(job, (launch) => {
      const { image, entry, mounts, hostNetwork, access } = containerOf(job, launch);
      const options = [
        ...access,
        ["--shm-size", "32g"],
        ["--ipc=host"],
        hostNetwork ? ["--network", "host"] : ["-p", `${launch.port}:${launch.port}`],
        ...mounts.map((mount) => ["-v", mount]),
        ["--env", "HF_TOKEN"],
        ...launch.env.map(([name, value]) => ["--env", `${name}=${value}`]),
        [image],
        entry,
      ];
      return continued([
        "docker run",
        ...options.map((words) => `  ${quoteAll(words)}`),
        ...launch.flags.map((words) => `    ${quoteAll(words)}`),
      ]);
    }),
};
