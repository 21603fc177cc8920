import { defineConfig } from "vitest/config";

// `npm test` runs "unit", which needs Node alone. The others need the corpus, Chromium or more.
const suites = ["corpus", "browser", "cluster", "package"];

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.js",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.{ts,tsx}"],
          exclude: suites.map((name) => `test/${name}/**`),
          testTimeout: 60_000,
        },
      },
      ...suites.map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.{ts,tsx}`],
          testTimeout: 600_000,
          hookTimeout: 900_000,
        },
      })),
      {
        test: {
          name: "bench",
          include: ["bench/*.bench.ts"],
          testTimeout: 1_800_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
