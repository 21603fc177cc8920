import { spawn } from "node:child_process";
import { join } from "node:path";
import { root } from "./cli.ts";

/** Runs `cookbook dev` on a free port. Gives its address, and the way to stop it. */
export function startPreview(site, command = join(root, "bin/cookbook.js")) {
  const child = spawn(process.execPath, [command, "dev", site, "--port", "0"]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  return new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error(`The preview stopped: ${errors}`)));
    child.stdout.once("data", (line) =>
      resolve({ origin: /(http:\S+)\//.exec(line)[1], stop: () => void child.kill() }),
    );
  });
}
