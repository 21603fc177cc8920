import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/sources/write.ts";
import { tempFolder } from "../support/cli.ts";

test("writes through links, keeps modes, deletes, and skips what is unchanged", () => {
  const folder = tempFolder({ real: "old", same: "same", gone: "x" });
  const at = (name) => join(folder, name);
  chmodSync(at("real"), 0o750);
  symlinkSync("real", at("link"));
  const changes = Object.entries({ link: "new", same: "same", gone: null, "a/b": "b" });
  expect(writeFiles(changes.map(([name, content]) => ({ path: at(name), content })))).toEqual(
    ["link", "gone", "a/b"].map(at),
  );
  expect([readFileSync(at("real"), "utf8"), statSync(at("real")).mode & 0o777]).toEqual([
    "new",
    0o750,
  ]);
  expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
  expect(readdirSync(folder)).toEqual(["a", "link", "real", "same"]);
});

test.each([
  ["while staging", ["first", "new/file", "first/below"]],
  ["while renaming", ["first", "clash", "clash/below"]],
])("a failure %s changes nothing", (_, names) => {
  const folder = tempFolder({ first: "old" });
  expect(() =>
    writeFiles(names.map((name) => ({ path: join(folder, name), content: "new" }))),
  ).toThrow("No file was changed.");
  expect([readdirSync(folder), readFileSync(join(folder, "first"), "utf8")]).toEqual([
    ["first"],
    "old",
  ]);
});
