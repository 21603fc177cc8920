// @vitest-environment jsdom
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadValues, saveValue } from "../../src/engines/state/saved-values.ts";

const KEY = "cookbook-engine:values";

test("only plain values are saved: no secret and no rank", () => {
  localStorage.clear();
  for (const key of ["PORT", "MAX_TOKENS", "HF_TOKEN", "API_KEY", "NODE_RANK"]) saveValue(key, "1");
  expect(localStorage.getItem(KEY)).toBe('{"PORT":"1","MAX_TOKENS":"1"}');
  saveValue("PORT");
  expect(loadValues()).toEqual({ MAX_TOKENS: "1" });
});

test("whatever storage holds gives text values, and changes no prototype", () => {
  const entry = fc.tuple(fc.constantFrom("PORT", "HOST_IP", "__proto__", "constructor"), fc.json());
  const object = fc
    .array(entry)
    .map((all) => `{${all.map(([key, json]) => `"${key}":${json}`).join()}}`);
  fc.assert(
    fc.property(fc.oneof(object, fc.json(), fc.string()), (stored) => {
      localStorage.setItem(KEY, stored);
      const values = loadValues();
      expect(Object.getPrototypeOf(values)).toBe(Object.prototype);
      expect(Object.values(values).filter((value) => typeof value !== "string")).toEqual([]);
      expect(values.PORT ?? "").toMatch(/^\d*$/);
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(Object.keys(Object.prototype)).toEqual([]);
});
