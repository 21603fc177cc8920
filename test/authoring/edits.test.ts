import fc from "fast-check";
import { expect, test } from "vitest";
import { editLiteral } from "../../src/authoring/edits/literal.ts";
import { parseLiteral } from "../../src/sources/literal.ts";

const START = "export const config = ";
const read = (text, file = "/a.jsx") => parseLiteral({ file, text }, "config");
const edit = (text, ...edits) => editLiteral(read(START + text), edits).slice(START.length);

test.each([
  ["one line", "[1]", "[1, 2]"],
  ["an empty list", "[]", "[2]"],
  ["only a comment", "[\n  // none yet\n]", "[\n  // none yet\n  2,\n]"],
  ["a comment after the comma", "[\n  1, // one\n]", "[\n  1, // one\n  2,\n]"],
  ["no trailing comma", "[\n  1 // a, b\n]", "[\n  1, // a, b\n  2\n]"],
  ["tabs and CRLF", "[\r\n\t1,\r\n]", "[\r\n\t1,\r\n\t2,\r\n]"],
])("appends to %s", (_, before, expected) => {
  expect(edit(before, { path: [], append: 2 })).toBe(expected);
});

test("creates what is missing on the way, once for several edits", () => {
  const path = ["a", "items"];
  expect(edit("{ z: 1 }", { path, append: 1 }, { path, append: 2 })).toBe(
    "{ z: 1, a: { items: [1, 2] } }",
  );
});

test("keeps the comments of a value that it replaces", () => {
  expect(edit("{\n  a: [\n    // why\n    1,\n  ],\n}", { path: ["a"], set: [2] })).toBe(
    "{\n  // why\n  a: [2],\n}",
  );
});

test("makes a list of a lone value", () => {
  expect(edit("{ a: { b: 1 } }", { path: ["a"], append: 2 })).toBe("{ a: [{ b: 1 }, 2] }");
});

test("refuses to edit a getter", () => {
  expect(() => edit("{ get a() { return []; } }", { path: ["a"], append: 1 })).toThrow(
    "a is computed",
  );
});

test("any value added to any layout reads back, in JavaScript and in JSON", () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.string({ unit: "binary", maxLength: 1 }),
      fc.constantFrom(..."'\"\\`$\n".split("")),
    ),
  });
  const value = fc.oneof(text, fc.array(text), fc.array(fc.record({ id: text, "a|b": fc.nat() })));
  const indent = fc.constantFrom(0, 2, 4, "\t");
  fc.assert(
    fc.property(fc.array(value), value, indent, fc.boolean(), (list, added, space, json) => {
      const [file, start] = json ? ["/a.json", ""] : ["/a.ts", START];
      const edited = editLiteral(read(start + JSON.stringify({ list }, null, space), file), [
        { path: ["list"], append: added },
        { path: ["more", "a b"], set: added },
      ]);
      const result = json ? JSON.parse(edited) : read(edited, file).value;
      expect(result).toEqual({ list: [...list, added], more: { "a b": added } });
    }),
    { seed: 7, numRuns: 300 },
  );
});
