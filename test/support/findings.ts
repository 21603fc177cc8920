import { join } from "node:path";
import { validate } from "../../src/checks/validate.ts";
import { tempFolder } from "./cli.ts";

/** What `validate` says of a config, as `rule: message` lines. */
export async function findingsOf(config) {
  const folder = tempFolder({
    "model.jsx": `export const config = ${JSON.stringify(config, null, 2)};\n`,
  });
  const { findings } = await validate([join(folder, "model.jsx")], {});
  return findings.map(({ rule, message }) => `${rule}: ${message}`);
}
