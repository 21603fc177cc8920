import type { ReactNode } from "react";

/** A field for a number, kept as typed, with what is wrong with it. It belongs in `.ce-fields`. */
export const amountField = (
  label: string,
  value: string | undefined,
  fault: string | undefined,
  onEdit: (text: string) => void,
  placeholder?: string,
): ReactNode => (
  <label>
    {label}
    <input
      value={value ?? ""}
      inputMode="decimal"
      autoComplete="off"
      maxLength={24}
      placeholder={placeholder}
      aria-invalid={!!fault}
      onChange={(event) => onEdit(event.target.value)}
    />
    <small aria-live="polite">{fault}</small>
  </label>
);
