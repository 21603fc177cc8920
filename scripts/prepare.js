// Builds dist/ from nothing. npm runs this on `npm ci`, `npm pack` and an install from git.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundleCli } from "./bundle-cli.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
await bundleCli();
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.lib.json"], {
  stdio: "inherit",
});

// Node 20 cannot import TypeScript, so this step is bundled too, and then removed.
await build({
  entryPoints: ["src/snippets/distribution.ts"],
  outdir: "dist",
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
});
await (await import("../dist/distribution.js")).completeDistribution();
rmSync("dist/distribution.js");
