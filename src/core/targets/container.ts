import { unique } from "../collections.ts";
import { compute } from "../conditions.ts";
import { isAmd } from "../hardware.ts";
import type { Job, Launch } from "../job.ts";
import { variable, type Word } from "../shell.ts";

/** What a launch needs from any container runtime. */
export interface Container {
  image: Word;
  /** What stands in front of the flags: `sglang serve`, unless the config replaces it. */
  entry: Word[];
  /** `source:target` specs, the Hugging Face cache first. */
  mounts: Word[];
  hostNetwork: boolean;
  /** Devices and privileges, as `docker run` flags. */
  access: Word[][];
}

const ROCM_FLAGS = [
  "--device /dev/kfd",
  "--device /dev/dri",
  "--group-add video",
  "--cap-add SYS_PTRACE",
  "--security-opt seccomp=unconfined",
];

export function containerOf({ config }: Job, { plan, host, words }: Launch): Container {
  const { selection, hardware, nodes, flags, env } = plan;
  const mounts = compute(config.dockerMounts, "dockerMounts", selection) ?? [];
  return {
    image: plan.image,
    entry: words(compute(config.dockerRunCommand, "dockerRunCommand", selection) || "sglang serve"),
    mounts: [
      `${variable("HOME")}/.cache/huggingface:/root/.cache/huggingface`,
      ...mounts.map((mount) => words(mount).join(" ")),
    ],
    hostNetwork:
      nodes > 1 ||
      !!plan.role ||
      // A published port reaches only a server that listens on every address.
      host !== "0.0.0.0" ||
      !!compute(config.dockerHostNetworkWhen, "dockerHostNetworkWhen", selection, { flags, env }),
    access: unique([
      ...(isAmd(hardware) ? ROCM_FLAGS : ["--gpus all"]),
      ...((nodes > 1 && hardware.multiNodeDockerFlags) || []),
    ]).map(words),
  };
}
