import type { Config, Scope, Selection } from "../schema/index.ts";
import type { Axis, Control, Draft } from "./axes/axis.ts";
import { AXES } from "./axes/index.ts";
import { isSpeculativeFlag } from "./axes/speculative.ts";
import { cachedPerObject, own } from "./collections.ts";
import { isShown } from "./conditions.ts";
import { factsOf, type Facts } from "./facts.ts";
import { setEnv, setFlags } from "./flags.ts";
import { asRole, type Plan } from "./plan.ts";

/** Picks by control id, such as `{ "attention.tp": "4" }`. */
export type Changes = Record<string, string>;

export type AskedControl = Control & { axis: Axis; value: string };

export interface FinishedDraft extends Draft {
  controls: AskedControl[];
  /** The changes that found their control and option, and differ from the base. */
  changes: Changes;
}

const factsFor = cachedPerObject(factsOf);

/** What constraints can test beside the selection. */
export const scopeOf = (selection: Selection, facts: Facts): Scope => ({
  ...selection,
  dpAttnOn: facts.dpAttention,
  cpOn: facts.prefillCp,
  cpStrategy: facts.cpStrategy ?? null,
  cpSizeTarget: facts.tp / (facts.dpAttention ? facts.dp : 1),
  effTp: facts.tp,
  pdMode: asRole(facts.role) ?? "off",
  specAlgorithm: facts.speculation ?? null,
});

/** Flags that go when what they need goes. */
const DEPENDANTS: [names: { test(name: string): boolean }, need: (facts: Facts) => unknown][] = [
  [/^deepep-/, ({ allToAll }) => allToAll === "deepep"],
  [/^enable-dp-(lm-head|attention-)/, ({ dpAttention }) => dpAttention],
  [/^enable-two-batch-overlap$/, ({ dpAttention, allToAll }) => dpAttention || allToAll],
  [/^disaggregation-decode-|hisparse/, ({ role }) => role === "decode"],
  [{ test: isSpeculativeFlag }, ({ speculation }) => speculation],
];

export const specOf = (config: Config, axis: Axis) => config.playgroundFeatures?.[axis.id];

/** Runs `axes` over the base command. `shownIn` is the scope that decides which of them show. */
function run(config: Config, plan: Plan, wanted: Changes, axes: Axis[], shownIn?: Scope) {
  let axis: Axis;
  const draft: FinishedDraft = {
    plan,
    env: plan.env,
    flags: plan.flags,
    baseFacts: factsFor(plan.flags),
    notes: [],
    controls: [],
    changes: {},
    facts: () => factsFor(draft.flags),
    scope: () => scopeOf(plan.selection, draft.facts()),
    peek: (id) => own(wanted, id),
    ask(control) {
      const id = draft.peek(control.id);
      const picked =
        id === control.base ? undefined : control.options.find((each) => each.id === id);
      draft.controls.push({ ...control, axis, value: picked?.id ?? control.base });
      if (picked) draft.changes[control.id] = picked.id;
      if (picked?.note) draft.notes.push(picked.note);
      return picked;
    },
    editFlags(...edit) {
      draft.flags = setFlags(draft.flags, ...edit);
    },
    editEnv(added = [], stripped) {
      draft.env = setEnv(draft.env, added, stripped);
    },
  };
  for (axis of plan.cell.redirect ? [] : axes) {
    const spec = specOf(config, axis);
    if (spec && (!isConditional(spec) || isShown(spec, shownIn ?? draft.scope())))
      axis.run(spec, draft);
  }
  for (const [names, need] of DEPENDANTS)
    if (need(draft.baseFacts) && !need(draft.facts()))
      draft.editFlags([], (name) => names.test(name));
  return draft;
}

const isConditional = (spec: object | undefined): spec is Parameters<typeof isShown>[0] =>
  !!(spec as { showWhen?: unknown } | undefined)?.showWhen;

export function draftOf(config: Config, plan: Plan, changes: Changes, axes = AXES): FinishedDraft {
  const draft = run(config, plan, changes, axes);
  // An axis may show or hide on a fact that a later axis sets.
  return axes.some((axis) => isConditional(specOf(config, axis)))
    ? run(config, plan, changes, axes, draft.scope())
    : draft;
}
