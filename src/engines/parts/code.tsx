import { useState, type ReactNode } from "react";
import type { DiffLine } from "../../core/diff.ts";

/** A comment, or what leads a line: a flag, a variable or a YAML key. */
const LEAD = /^(\s*)(#.*|--?[\w.-]+|\w+(?==)|[\w./-]+(?=:(?: |$))|)(.*)/s;

function line([text, change]: DiffLine, index: number, lines: DiffLine[]) {
  // The stylesheet draws a removed line, so that selecting the command never takes it along.
  if (change === "removed") return <del key={index} data-text={text} />;
  const [, indent, lead, rest] = LEAD.exec(text)!;
  const Line = change ? "ins" : "span";
  const Lead = lead!.startsWith("#") ? "i" : "b";
  return (
    <Line key={index}>
      {indent}
      <Lead>{lead}</Lead>
      {lines[index + 1] ? `${rest}\n` : rest}
    </Line>
  );
}

export const code = (
  text: string,
  lines = text.split("\n").map((each): DiffLine => [each]),
): ReactNode => (
  <pre className="ce-code" tabIndex={0}>
    {lines.map(line)}
  </pre>
);

const COPIED_MS = 2000;

interface CopyProps {
  /** A function is read at the click. */
  text: string | (() => string);
  label?: string;
  disabled?: boolean;
}

export function Copy({ text, label, disabled }: CopyProps): ReactNode {
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setOutcome("Copied");
      setTimeout(setOutcome, COPIED_MS, "");
    } catch {
      setOutcome("The browser refused. Select the text and copy it.");
    }
  };
  return (
    <span className="ce-copy">
      <button
        type="button"
        className={label ? undefined : "ce-main"}
        disabled={disabled}
        onClick={() => void copy()}
      >
        {label ?? "Copy"}
      </button>
      <span role="status">{outcome}</span>
    </span>
  );
}
