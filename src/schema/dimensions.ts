import * as z from "zod";
import { computed, env, flags, id, showWhen, strings } from "./shared.ts";

export const option = z.object({
  id: id.describe("The value in `match`, links and `--select`."),
  label: z.string().describe("Shown on the button."),
  subtitle: z.string().optional().describe("Small text beside the label."),
  showWhen: showWhen.optional(),
  disabled: computed(z.boolean()).optional().describe("Greys it out."),
  disableReason: computed(z.string()).optional().describe("Why it is greyed out."),
  soft: computed(z.boolean()).optional().describe("Selectable, but unverified."),
  softReason: computed(z.string()).optional().describe("Why it is unverified."),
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

/** A second option with an id could never be picked. */
export const optionList = <Item extends z.ZodType<{ id: string | number }>>(item: Item) =>
  z.array(item).superRefine((options, context) => {
    const seen = new Set<string>();
    options.forEach((each, index) => {
      if (seen.has(`${each.id}`))
        context.addIssue({
          code: "custom",
          path: [index, "id"],
          message: "Expected an id that no earlier option has",
        });
      seen.add(`${each.id}`);
    });
  });

const row = {
  id: z.string().describe("The key in the selection."),
  title: z.string().describe("The row's heading."),
  showWhen: showWhen.optional(),
};

export const matchDim = z.object({
  ...row,
  options: optionList(variant).min(1).describe("What readers can pick."),
});

export const overlayDim = z.object({
  ...row,
  default: id.optional().describe("The first option when absent."),
  options: optionList(overlayOption).min(1).describe("What readers can pick."),
});

export type Option = z.infer<typeof overlayOption> & z.infer<typeof variant>;
