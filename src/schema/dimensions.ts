import * as z from "zod";
import { computed, env, flags, id, showWhen, strings } from "./shared.ts";

export const option = z.object({
  id,
  label: z.string(),
  subtitle: z.string().optional(),
  showWhen: showWhen.optional(),
  disabled: computed(z.boolean()).optional(),
  disableReason: computed(z.string()).optional(),
  soft: computed(z.boolean()).optional().describe("Selectable, but unverified."),
  softReason: computed(z.string()).optional(),
});

export const variant = option.extend({
  paramsB: z.number().positive().optional().describe("Total parameters, in billions."),
});

export const overlayOption = option.extend({
  flags: computed(flags).optional(),
  env: computed(env).optional(),
  hints: computed(strings).optional().describe("Shown as comments above the command."),
  stripPrefixes: computed(strings).optional().describe("Flags to take out of the cell."),
});

const row = { id: z.string(), title: z.string(), showWhen: showWhen.optional() };

export const matchDim = z.object({ ...row, options: z.array(variant).min(1) });

export const overlayDim = z.object({
  ...row,
  default: id.optional().describe("The first option when absent."),
  options: z.array(overlayOption).min(1),
});

export type Option = z.infer<typeof overlayOption> & z.infer<typeof variant>;
