import { useMemo, useRef, useState, type ReactNode } from "react";
import { cached, groupBy } from "../../core/collections.ts";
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

function chipFor([option, checked]: [Chip, boolean], attempt: (option: Chip) => void) {
  const { id, label, subtitle, blocked, caution } = option;
  return (
    <label
      key={id}
      className={`ce-chip ce-${checked ? "on" : blocked ? "blocked" : "open"}${caution ? " ce-risky" : ""}`}
      title={blocked ?? caution}
    >
      <input
        type="radio"
        name="choice"
        value={id}
        checked={checked}
        aria-disabled={!!blocked}
        aria-description={blocked ?? caution}
        onChange={() => attempt(option)}
      />
      {`${label}`}
      {subtitle && <small>{` ${subtitle}`}</small>}
    </label>
  );
}

/**
 * A row of native radio buttons. One that is blocked can still take focus and a tap, and then
 * says why. Each row is a form of its own, so that names never collide and no ids are needed.
 */
export function Choices(props: Props): ReactNode {
  const { label, options, value, look, onReset } = props;
  const [tried, setTried] = useState<string>();
  const latest = useRef(props);
  latest.current = props;

  // React rewrites a radio button's name and type whenever it draws one, so it gets the same
  // element for as long as the chip is the same.
  const [[attempt, chip]] = useState(() => {
    const tryOption = ({ id, blocked }: Chip) => {
      setTried(blocked && id);
      if (!blocked) latest.current.onPick(id);
    };
    return [tryOption, cached((json: string) => chipFor(JSON.parse(json), tryOption))] as const;
  });

  const draw = () => {
    const optionOf = (id: string | undefined) => options.find((option) => option.id === id);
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
              onChange={({ target }) => {
                // A blocked step must not wall off those beyond it.
                const to = +target.value;
                const ahead =
                  to > options.indexOf(optionOf(value)!)
                    ? options.slice(to)
                    : options.slice(0, to + 1).reverse();
                attempt(ahead.find(({ blocked }) => !blocked) ?? ahead[0]!);
              }}
            />
            {optionOf(value)?.label}
          </div>
        ) : (
          <div role="radiogroup" aria-label={label}>
            {[...groupBy(options, ({ group = "" }) => group)].map(([group, members]) => (
              <div key={group} className={group ? "ce-options ce-family" : "ce-options"}>
                {group && <em>{capitalised(group)}</em>}
                {members.map((option) => chip(JSON.stringify([option, option.id === value])))}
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
