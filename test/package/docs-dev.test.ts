import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root, tempFolder } from "../support/cli.ts";
import { copyCheckout, writeAll } from "./fixtures.ts";

// The real `mint dev` needs internet. This one notes its call, and ends when its input does.
const MINT = '#!/bin/sh\necho "mint $* in ${PWD##*/}"\ncat\nexit 3\n';
const PATIENCE = { timeout: 60_000 };

test("docs:dev runs mint dev, rebuilds a snippet on each save, and ends with mint", async () => {
  const folder = tempFolder({ "bin/mint": MINT });
  const checkout = join(folder, "checkout");
  chmodSync(join(folder, "bin/mint"), 0o755);
  copyCheckout(checkout);
  symlinkSync(join(root, "node_modules"), join(checkout, "node_modules"));
  const child = spawn(process.execPath, ["scripts/docs-dev.js", "--port", "4000"], {
    cwd: checkout,
    env: { ...process.env, PATH: join(folder, "bin") + delimiter + process.env.PATH },
  });
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  await expect.poll(() => output, PATIENCE).toContain("mint dev --port 4000 in docs");

  const source = join(checkout, "src/configs/poolside/laguna-m1.ts");
  const snippet = join(checkout, "docs/src/snippets/configs/poolside/laguna-m1.jsx");
  const original = readFileSync(source, "utf8");
  for (const name of ["First", "Second"]) {
    writeAll(folder, { draft: original.replace('"Laguna-M.1"', `"${name}"`) });
    renameSync(join(folder, "draft"), source);
    await expect.poll(() => readFileSync(snippet, "utf8"), PATIENCE).toContain(`"${name}"`);
  }
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([3, null]);
});
