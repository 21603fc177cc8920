import type { Fence, Page } from "../../sources/page.ts";
import type { Span } from "../../sources/text.ts";

/** A server or router command in a fence, taken apart without judging it. */
export interface PageCommand extends Span {
  program: "server" | "router";
  /** Each flag with its values. A model given without its flag is written as `--model-path`. */
  entries: (Span & { text: string })[];
  /** It leaves something out, with `...` or `<words>`. */
  isFragment: boolean;
}

const PROGRAM =
  /\bsglang[ \t]+serve\b|-m[ \t]+sglang\.launch_server\b|(sglang_router\.launch_router|\bsglang[-_]router(?= +[-\\]))/g;
// A continued line, a `<placeholder>`, a word, or what ends the command.
const PART =
  /[ \t]+|\\[ \t]*\r?\n|(<[a-z][^<>\n]{0,80}>[^\s\\]*|(?!#|\d>)(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^\s]|<[a-z][\w-]*>|[^\s'"\\;&|<>])+)/iy;
const SHELL = /^(|bash|sh|shell|zsh|console|shellscript|shell-session)$/i;
const MAX_PARTS = 5000;

export const isShell = ({ lang, label }: Fence) =>
  (SHELL.test(lang) || (/^command\b/i.test(label) && /^(text|txt|plaintext)$/i.test(lang))) &&
  !/\boutput\b/i.test(label);

// A comment that stands for flags, on the command's last line or the next.
const ELISION =
  /[ \t]*(\r?\n[ \t]*)?#[ \t]*(\.\.\.|…|(plus |and |add )?(the )?(other|more|rest|remaining|same)\b)/iy;

/** A word that is one variable, as the fence last set it to a plain value. */
function filledIn(word: string, { code }: Fence, before: number): string {
  const name = /^"?\$\{?(\w+)\}?"?$/.exec(word)?.[1];
  if (!name) return word;
  const above = code.slice(Math.max(before - 2000, 0), before);
  const settings = [...above.matchAll(new RegExp(`^[ \\t]*(?:export )?${name}=(.*)`, "gm"))];
  return /^(["']?)([\w./-]+)\1\s*$/.exec(settings.at(-1)?.[1] ?? "")?.[2] ?? word;
}

function commandAt(fence: Fence, found: RegExpExecArray): PageCommand {
  const start = fence.codeStart + found.index;
  const program = found[1] ? "router" : "server";
  const command: PageCommand = {
    program,
    start,
    end: start + found[0].length,
    entries: [],
    isFragment: false,
  };
  PART.lastIndex = found.index + found[0].length;
  for (let part, count = 0; count < MAX_PARTS && (part = PART.exec(fence.code)); count++) {
    ELISION.lastIndex = PART.lastIndex;
    if (ELISION.test(fence.code)) command.isFragment = true;
    if (!part[1]) continue;
    const word = filledIn(part[1], fence, found.index);
    const span = { start: fence.codeStart + part.index, end: fence.codeStart + PART.lastIndex };
    const last = command.entries.at(-1);
    if (/^(\.\.\.|…|\[|<[^>]* )/.test(word) || (!last && /^["$<]/.test(word)))
      command.isFragment = true;
    else if (/^--?[a-z]/i.test(word)) command.entries.push({ ...span, text: word });
    else if (last) Object.assign(last, { end: span.end, text: `${last.text} ${word}` });
    else command.entries.push({ ...span, text: `--model-path ${word}` });
  }
  return command;
}

export function commandsOf(page: Page): PageCommand[] {
  return page.fences.filter(isShell).flatMap((fence) => {
    const commands: PageCommand[] = [];
    for (const found of fence.code.matchAll(PROGRAM)) {
      const before = fence.code.slice(Math.max(found.index - 200, 0), found.index);
      const isInLast = fence.codeStart + found.index < (commands.at(-1)?.entries.at(-1)?.end ?? 0);
      if (!isInLast && !/(^|\s)#[^\n]*$/.test(before)) commands.push(commandAt(fence, found));
    }
    return commands;
  });
}

/** A flag's entry in a command, and its value without quotes. */
export function flagIn({ entries }: PageCommand, spelling: string) {
  const entry = entries.findLast(({ text }) => text.split(/[\s=]/)[0] === spelling);
  return (
    entry && { ...entry, value: entry.text.slice(spelling.length + 1).replace(/^["']|["']$/g, "") }
  );
}
