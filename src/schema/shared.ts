import * as z from "zod";

/** One pick per row: `{ hw: "b200", quant: "fp4", … }`. */
export type Selection = Record<string, string>;

/** The selection plus facts of the current command, such as `dpAttnOn`. */
export type Scope = Record<string, Scalar | undefined>;

export const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Scalar = z.infer<typeof scalar>;

export const id = z.union([z.string(), z.number()]);
export const strings = z.array(z.string());

export const flags = z
  .array(z.string().regex(/^\s*-/, "Expected one flag and its values, such as `--tp 8`"))
  .describe("Shell text, one flag and its values an entry.");

export const env = z
  .array(z.string().regex(/^[A-Za-z_]\w*=/, "Expected `KEY=value`"))
  .describe("`KEY=value` entries.");

/** A function cannot be inspected, so the validator probes what it returns. */
export const fn = <Signature>() =>
  z
    .custom<Signature>((value) => typeof value === "function", "Expected a function")
    .meta({ title: "function" });

/** A value, or a function of the selection that returns one. */
export const computed = <Value extends z.ZodType>(value: Value) =>
  z.union([value, fn<(selection: Selection) => z.infer<Value> | null | undefined>()]);
export type Computed<Value> = Value | ((selection: Selection) => Value | null | undefined);

export const constraint = z
  .record(z.string(), z.array(scalar))
  .describe("`{key: [values]}`: holds when every key has one of its values.");
export type Constraint = z.infer<typeof constraint>;

export const showWhen = z
  .union([constraint, fn<(selection: Selection) => unknown>()])
  .describe("Shown only where this constraint or function holds.");
