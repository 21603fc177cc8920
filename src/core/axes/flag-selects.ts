import type { Scope } from "../../schema/index.ts";
import { compute, isShown } from "../conditions.ts";
import { inFamily } from "../flags.ts";
import { allOptions, envOf, optionIn, type Axis } from "./axis.ts";

export const flagSelects: Axis<"flagSelects"> = {
  id: "flagSelects",
  label: "More flags",
  run(rows, draft) {
    const { baseFacts, plan } = draft;
    const scope = draft.scope();
    const resolved = (row: (typeof rows)[number], rowValues: Scope) =>
      row.options.map((option) => ({
        ...option,
        flags: compute(option.flags, "flags", rowValues, scope),
      }));

    // Functions read the other rows, so every row's value is worked out before any applies.
    const valuesInBase: Scope = {};
    const rowValues: Scope = {};
    for (const row of rows) {
      const literal = row.options.flatMap(({ flags, ...option }) =>
        typeof flags === "function" || flags === null ? [] : { ...option, flags },
      );
      const options = allOptions(literal).filter(({ env = [] }) =>
        env.every((entry) => plan.env.includes(entry)),
      );
      // Of options that differ only in env, the one that sets the most is the one in use.
      options.sort((one, other) => envOf([other]).length - envOf([one]).length);
      const found = optionIn(options, baseFacts, inFamily(row.stripPrefixes))?.id;
      valuesInBase[row.id] = found ?? `${compute(row.default, "default", scope) ?? ""}`;
      rowValues[row.id] = draft.peek(`flagSelects.${row.id}`) ?? valuesInBase[row.id];
    }

    for (const row of rows) {
      if (!isShown(row, scope, rowValues, valuesInBase)) continue;
      const presets = resolved(row, rowValues);
      const options = allOptions(
        presets.map((option) => ({ ...option, flags: option.flags ?? undefined })),
      );
      const picked = draft.ask({
        id: `flagSelects.${row.id}`,
        label: row.title,
        options,
        base: valuesInBase[row.id] as string,
        slider: row.control === "slider",
      });
      if (!picked || presets[options.indexOf(picked)]!.flags === null) continue;
      draft.editFlags(picked.flags ?? [], inFamily(row.stripPrefixes), true);
      draft.editEnv(picked.env, [...envOf(options), ...(row.stripEnv ?? [])]);
    }
  },
};
