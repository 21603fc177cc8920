// Runs `mint dev`, and rebuilds the generated files whenever a source or a page is saved.
import { spawnSync } from "node:child_process";
import { readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { mint } from "./mint.js";

const SETTLE_MS = 100;
const root = fileURLToPath(new URL("..", import.meta.url));
let watchers = [];
let timer;

function rebuild() {
  // A recursive watcher loses a file once an editor has replaced it, so watch each folder.
  const folders = ["src", "docs/cookbook"].flatMap((top) => [
    join(root, top),
    ...readdirSync(join(root, top), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ parentPath, name }) => join(parentPath, name)),
  ]);
  const earlier = watchers;
  watchers = folders.map((folder) =>
    watch(folder, () => {
      clearTimeout(timer);
      timer = setTimeout(rebuild, SETTLE_MS);
    }),
  );
  for (const watcher of earlier) watcher.close();
  spawnSync(process.execPath, ["scripts/cookbook.js", "build"], { cwd: root, stdio: "inherit" });
}

rebuild();
process.exit(await mint("dev", ...process.argv.slice(2)));
