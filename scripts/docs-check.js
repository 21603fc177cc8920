// Mintlify's own checks of docs/, the two that work with no internet.
import { mint } from "./mint.js";

process.exitCode = (await mint("validate", "--no-build")) || (await mint("broken-links"));
