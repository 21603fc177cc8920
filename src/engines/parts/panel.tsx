import { useEffect, useRef, useState, type ReactNode } from "react";
import { refuse } from "../../core/refusal.ts";
import type { Config } from "../../schema/index.ts";
import { storeOf, type State, type Store } from "../state/store.ts";
import { guarded } from "./notes.tsx";

type View = (store: Store, state: State) => ReactNode;

interface Props {
  name: string;
  store: Store;
  view: View;
  /** Whether a link to this state is a link to this panel. */
  isLinked?: (state: State) => unknown;
}

function Panel({ name, store, view, isLinked }: Props) {
  const [[owner, ownState], setState] = useState([store, store.initial] as const);
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    const stop = store.subscribe((state) => setState([store, state]));
    // After a reload, the browser has already put the reader back.
    if (store.state.linked && !scrollY && isLinked?.(store.state)) frame.current!.scrollIntoView();
    return stop;
  }, [store, isLinked]);
  return (
    <section ref={frame} className="ce not-prose" aria-label={`${store.config.modelName} ${name}`}>
      {guarded(() => view(store, owner === store ? ownState : store.initial))}
    </section>
  );
}

/** A panel on the state that all panels of `config` share. A broken config leaves the page alive. */
export const panel = (
  name: string,
  config: Config | undefined,
  view: View,
  isLinked?: Props["isLinked"],
) =>
  guarded(() => (
    <Panel
      name={name}
      store={storeOf(config ?? refuse(`${name} needs a config: <${name} config={config} />.`))}
      view={view}
      isLinked={isLinked}
    />
  ));
