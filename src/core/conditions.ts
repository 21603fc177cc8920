import type { Constraint, Scope } from "../schema/index.ts";
import { messageOf, refuse } from "./refusal.ts";

type Result<Field> = Field extends (...parameters: never[]) => infer Value ? Value : Field;

/** Runs code that reads one field of the config. If it throws, the message names the field. */
export function reading<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    return refuse(`The config's ${name} failed: ${messageOf(error)}`);
  }
}

/** Reads a config field that may be a function. */
export const compute = <Field>(
  field: Field,
  name: string,
  ...parameters: unknown[]
): Result<Field> =>
  typeof field === "function"
    ? reading(`${name} function`, () => field(...parameters))
    : (field as Result<Field>);

/** Compares as text, since `nodes: 2` in a cell and `nodes=2` in a link are one value. */
export const holds = (constraint: Constraint, scope: Scope): boolean =>
  Object.entries(constraint).every(([key, values]) =>
    values.some((value) => `${value}` === `${scope[key]}`),
  );

type Showable = { showWhen?: Constraint | ((...parameters: never[]) => unknown) };

export const isShown = ({ showWhen }: Showable, scope: Scope, ...more: Scope[]): boolean =>
  !showWhen ||
  (typeof showWhen === "function"
    ? !!compute(showWhen, "showWhen", scope, ...more)
    : holds(showWhen, scope));
