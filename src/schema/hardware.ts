import * as z from "zod";
import { strings } from "./shared.ts";

export const hardware = z.object({
  id: z.string().describe("Adds to the catalog, or overrides the entry with this id."),
  label: z.string().optional().describe("Shown on the button."),
  vram: z.string().optional().describe("Memory of one GPU, such as `96GB`."),
  vendor: z
    .string()
    .optional()
    .describe("The group: `blackwell`, `hopper`, `amd` or any other. `amd` runs on ROCm."),
  gpusPerNode: z.int().positive().optional().describe("GPUs in one node."),
  fabric: z
    .enum(["rdma", "nvlink", "none"])
    .optional()
    .describe(
      "What joins the nodes: `rdma` (InfiniBand or RoCE, the default), `nvlink` (multi-node NVLink beside RDMA) or `none`.",
    ),
  multiNodeDockerFlags: strings.optional().describe("Extra `docker run` flags across nodes."),
});
export type HardwareEntry = z.infer<typeof hardware>;
