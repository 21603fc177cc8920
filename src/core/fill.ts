import { isHostKey } from "./fields.ts";
import { inSingleQuotes, MARKER, markerKey, quote, required, spell, type Word } from "./shell.ts";

/** The value of a placeholder. */
export type Lookup = (key: string) => Word;

export const PLACEHOLDER = /\{\{(\w+)\}\}/g;

const inJsonString = (text: string) => JSON.stringify(text).slice(1, -1);

/** Fills `text`, each value escaped for JSON where the text is JSON, then by `escape`. */
function fillText(text: string, lookup: Lookup, escape: (value: Word) => string): string {
  const isJson = /^([\w-]+=)?\s*(\{\s*\\?"|\[)/.test(text);
  return text.replace(PLACEHOLDER, (whole, key: string, offset: number) => {
    let value = lookup(key);
    // An IPv6 address needs brackets in front of a port.
    if (isHostKey(key) && text[offset + whole.length] === ":" && /^[^\0]*:.*:/.test(value))
      value = `[${value}]`;
    if (isJson) {
      const inString =
        text
          .slice(0, offset)
          .replace(/\\\\+"/g, "")
          .split('"').length %
          2 ===
        0;
      const isBare = /^(-?(0|[1-9]\d*)(\.\d+)?|true|false|\0.*)$/.test(value);
      value = spell(value, inJsonString, (name) => `\0${name}\0`);
      if (!inString && !isBare) value = `"${value}"`;
    }
    return escape(value);
  });
}

/** Fills one argument. It stays one argument, whatever the values hold. */
export const fillWord = (word: Word, lookup: Lookup): Word => fillText(word, lookup, String);

const REGION = /((?<!\S)#.*)|('[^']*')|("(?:\\[^]|[^"\\])*")|\\[^]|(?:\S#|[^'"\\#])+/g;

/** Fills shell text, such as a cURL call, in place. Each value is escaped for where it stands. */
export const fillScript = (script: string, lookup: Lookup): string =>
  script.replace(REGION, (region, comment?: string, single?: string, double?: string) => {
    const within = (escape: (value: Word) => string) =>
      region[0] + fillText(region.slice(1), lookup, escape);
    if (comment) return region;
    if (single)
      return within((value) => spell(value, inSingleQuotes, (name) => `'"${required(name)}"'`));
    if (double)
      return within((value) =>
        spell(value, (text) => text.replace(/[$`"\\]/g, "\\$&").replaceAll("!", `"'!'"`), required),
      );
    const marked = region.replace(MARKER, (_, name: string) => `{{${markerKey(name)}}}`);
    return fillText(marked, lookup, quote);
  });
