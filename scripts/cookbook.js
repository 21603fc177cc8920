// Runs the command line from a checkout, always on the current source.
import { bundleCli } from "./bundle-cli.js";

await bundleCli();
await import("../dist/cli.js");
