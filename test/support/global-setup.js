import { bundleCli } from "../../scripts/bundle-cli.js";

export const setup = () => bundleCli();
