import { spawn } from "node:child_process";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";

const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Runs Mintlify's command line on docs/, without telemetry or updates. Gives its exit code. */
export function mint(...args) {
  const env = {
    DO_NOT_TRACK: "1",
    MINTLIFY_DISABLE_AUTOUPDATE: "1",
    ...process.env,
    PATH: process.env.PATH + delimiter + inCheckout("node_modules/.bin"),
  };
  const shell = process.platform === "win32";
  const child = spawn("mint", args, { cwd: inCheckout("docs"), env, stdio: "inherit", shell });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => child.kill(signal));
  return new Promise((resolve, reject) =>
    child.on("error", reject).on("exit", (code) => resolve(code ?? 1)),
  );
}
