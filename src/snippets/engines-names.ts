/**
 * Properties that only the engines' own objects have, so that a bundle may shorten them.
 * None may be a config field, a DOM or React name, part of an event, or reached through a string.
 */
export const PRIVATE_PROPERTIES = `
  plan editFlags editEnv baseFacts dpAttention allToAll prefillCp changes switches
  workers extraFlags caution preset limits navigate basePlan overlays facts onPick onReset
  inherited panelName baseJob leftOut freeShare weightsGB memoryGB conflict ask store
`
  .trim()
  .split(/\s+/);

/** Fixed, since snippets hand these objects to each other. No real property is one capital. */
export const SHORT_NAMES = Object.fromEntries(
  PRIVATE_PROPERTIES.map((name, index) => [
    name,
    (index < 26 ? "" : "$") + String.fromCharCode(65 + (index % 26)),
  ]),
);
