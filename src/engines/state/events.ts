/** How other snippets on a page work with the panels. The manual describes each. */
export const SELECTION_EVENT = "sglang-deploy-sel";
export const COMMAND_EVENT = "sglang-deploy-command";
export const ASK_EVENT = "sglang-deploy-ask";
export const FLAGS_EVENT = "sglang-deploy-flags";

/** Listens on the window until the returned function is called. */
export function listen(name: string, listener: (event: CustomEvent) => void): () => void {
  addEventListener(name, listener as EventListener);
  return () => removeEventListener(name, listener as EventListener);
}

/** Announces `detail` now and whenever a snippet asks, until the returned function is called. */
export function announce(name: string, detail: object): () => void {
  // A copy, so that a listener cannot change our state.
  const send = () => dispatchEvent(new CustomEvent(name, { detail: structuredClone(detail) }));
  // Snippets further down the page start to listen after this effect.
  queueMicrotask(send);
  return listen(ASK_EVENT, send);
}
