import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const root = resolve(import.meta.dirname, "../..");

/** Runs the real command. */
export function cookbook(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(root, "bin/cookbook.js"), ...args],
    { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28, ...options },
  );
  return { status, stdout, stderr };
}

/** A folder that holds `{ path: text }` until the test ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cookbook-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
