import { useMemo, useRef, useState, type ReactNode } from "react";
import { groupBy } from "../../core/collections.ts";
import { notes } from "./notes.tsx";

export interface Chip {
  id: string;
  label: string;
  subtitle?: string;
  group?: string;
  /** Why it cannot be picked. */
  blocked?: string;
  /** Shown while it is picked. */
  caution?: string;
}

interface Props {
  label: string;
  options: Chip[];
  value: string | undefined;
  onPick: (id: string) => void;
  /** `tabs` has no visible label; `slider` is for options in a natural order. */
  look?: "tabs" | "slider";
  /** Shows a Reset button. */
  onReset?: false | (() => void);
}

const capitalised = (text: string) =>
  text === "amd" ? "AMD" : text.replace(/./, (first) => first.toUpperCase());

/**
 * A row of native radio buttons. One that is blocked can still take focus and a tap, and then
 * says why. Each row is a form of its own, so that names never collide and no ids are needed.
 */
export function Choices(props: Props): ReactNode {
  const { label, options, value, look, onReset } = props;
  const [tried, setTried] = useState<string>();
  const latest = useRef(props);
  latest.current = props;

  const draw = () => {
    const optionOf = (id: string | undefined) => options.find((option) => option.id === id);
    const attempt = ({ id, blocked }: Chip) => {
      setTried(blocked && id);
      if (!blocked) latest.current.onPick(id);
    };
    const chip = (option: Chip) => (
      <label
        key={option.id}
        className={option.caution ? "ce-chip ce-risky" : "ce-chip"}
        title={option.blocked ?? option.caution}
      >
        <input
          type="radio"
          name="choice"
          value={option.id}
          checked={option.id === value}
          aria-disabled={!!option.blocked}
          aria-description={option.blocked ?? option.caution}
          onChange={() => attempt(option)}
        />
        {`${option.label}`}
        {option.subtitle && <small>{` ${option.subtitle}`}</small>}
      </label>
    );
    return (
      <form
        className={`ce-row ce-${look ?? "chips"}`}
        autoComplete="off"
        onSubmit={(event) => event.preventDefault()}
      >
        {look !== "tabs" && <div className="ce-label">{`${label}`}</div>}
        {look === "slider" ? (
          <div className="ce-options">
            <input
              type="range"
              max={options.length - 1}
              value={options.indexOf(optionOf(value)!)}
              aria-label={label}
              aria-valuetext={optionOf(value)?.label}
              onChange={(event) => attempt(options[+event.target.value]!)}
            />
            {optionOf(value)?.label}
          </div>
        ) : (
          <div role="radiogroup" aria-label={label}>
            {[...groupBy(options, ({ group = "" }) => group)].map(([group, members]) => (
              <div key={group} className="ce-options">
                {group && <em>{capitalised(group)}</em>}
                {members.map(chip)}
              </div>
            ))}
          </div>
        )}
        {onReset && (
          <button
            type="button"
            aria-label={`Reset ${label}`}
            onClick={({ currentTarget }) => {
              // The button is about to go, and the focus must not go with it.
              currentTarget.form!.querySelector("input")!.focus();
              onReset();
            }}
          >
            Reset
          </button>
        )}
        <div role="status">
          {notes("warning", optionOf(tried)?.blocked, optionOf(value)?.caution)}
        </div>
      </form>
    );
  };
  // Most rows are the same after a click, and React skips an element that it has seen.
  return useMemo(draw, [JSON.stringify([label, options, value, look, tried, !onReset])]);
}
