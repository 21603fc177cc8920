import { refuse } from "../../core/refusal.ts";
import { variable, type Word } from "../../core/shell.ts";
import { pairOf } from "../../core/targets/container.ts";
import { isSecret } from "./secrets.ts";
import { MAX_WORD_LENGTH, MAX_WORDS, statementsOf, UNREADABLE, type Token } from "./statements.ts";

/** A server's launch as it was pasted, with the paste's own variables filled in. */
export interface PastedLaunch {
  line: number;
  env: Map<string, Word>;
  /** What follows `sglang serve`. */
  args: Word[];
  image?: Word;
  /** What Docker was given that a cell cannot hold, by flag. */
  leftOut: string[];
}

export interface Paste {
  launches: PastedLaunch[];
  /** Lines with other commands, which a cell cannot hold. */
  otherLines: number[];
}

interface Scope {
  variables: Map<string, Word>;
  arrays: Map<string, Word[]>;
  exported: Set<string>;
}

const MAX_SHELL_DEPTH = 4;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** The options of `docker run` and `docker exec` that take no value. */
const DOCKER_SWITCH =
  /^(-[ditPq]+|--(rm|detach|interactive|tty|privileged|init|read-only|publish-all|quiet|no-healthcheck|oom-kill-disable|sig-proxy|disable-content-trust|use-api-socket))$/;

const scopeWith = (env: Map<string, Word>): Scope => ({
  variables: new Map(env),
  arrays: new Map(),
  exported: new Set(env.keys()),
});

function substitute(word: Word, { variables }: Scope): Word {
  let length = 0;
  const parts = word.split("\0").map((part, index) => {
    const [, name = "", fallback] = /^([^:-]*)(?::?-(.*))?$/s.exec(part) ?? [];
    const known = isSecret(name) ? variable(name) : variables.get(name);
    const text = index % 2 ? (known ?? fallback ?? variable(name)) : part;
    length += text.length;
    return text;
  });
  return length > MAX_WORD_LENGTH ? UNREADABLE : parts.join("");
}

function expand(tokens: Token[], scope: Scope): Word[] {
  const words: Word[] = [];
  for (const { raw, word } of tokens) {
    const [, array, all] = /^"?\$(?:\{(\w+)\[[@*]\]\}|(@))"?$/.exec(raw) ?? [];
    const value = substitute(word, scope);
    if (array ?? all) words.push(...(scope.arrays.get(array ?? "@") ?? [UNREADABLE]));
    // The shell splits an unquoted variable into words.
    else words.push(...(/^\$\{?\w+\}?$/.test(raw) ? (value.match(/\S+/g) ?? []) : [value]));
    if (words.length > MAX_WORDS) refuse(`It has more than the limit of ${MAX_WORDS} words.`);
  }
  return words;
}

/** Takes in a statement that only sets variables. Returns whether it was one. */
function assign(tokens: Token[], scope: Scope): boolean {
  const [first, second, ...rest] = tokens;
  if (second?.raw === "(") {
    const name = first!.raw.replace(/\+?=$/, "");
    const earlier = first!.raw.includes("+") ? (scope.arrays.get(name) ?? []) : [];
    scope.arrays.set(name, [...earlier, ...expand(rest, scope)].slice(0, MAX_WORDS + 1));
    return true;
  }
  const keyword = /^(export|unset)$/.exec(first!.word)?.[0];
  if (!keyword && !tokens.every(({ word }) => ASSIGNMENT.test(word))) return false;
  for (const { word } of tokens.slice(keyword ? 1 : 0)) {
    const [name, value] = pairOf(word);
    if (value !== undefined) scope.variables.set(name, substitute(value, scope));
    if (keyword === "export") scope.exported.add(name);
    if (keyword === "unset") scope.variables.delete(name);
  }
  return true;
}

/** Reads Docker's options up to the image. The container sees only the env that they pass. */
function enterContainer(words: Word[], outer: PastedLaunch, isNew: boolean) {
  const launch: PastedLaunch = { ...outer, env: new Map(), leftOut: [] };
  const entry: Word[] = [];
  let index = 0;
  while (words[index]?.startsWith("-")) {
    const word = words[index++]!;
    if (DOCKER_SWITCH.test(word)) continue;
    const [, flag = "", attached] = /^(--[^=]*|-.?)(?:=?(.+))?/s.exec(word) ?? [];
    const value = attached ?? words[index++] ?? "";
    if (flag === "-e" || flag === "--env") {
      const [name, given = outer.env.get(name)] = pairOf(value);
      if (given !== undefined) launch.env.set(name, given);
    } else if (flag === "--entrypoint") entry.push(value);
    else if (flag === "--env-file") launch.leftOut.push(flag);
    else if (/^(-v|--volume|--mount)$/.test(flag) && !value.includes("huggingface"))
      launch.leftOut.push(flag);
  }
  if (isNew) launch.image = words[index];
  return { launch, command: [...entry, ...words.slice(index + 1)] };
}

/** Finds the server behind wrappers such as `sudo`, `env`, `docker run` and `bash -c`. */
function launchesIn(words: Word[], outer: PastedLaunch, depth: number): PastedLaunch[] {
  if (depth > MAX_SHELL_DEPTH || /^(echo|printf|pkill|pgrep|grep)$/.test(words[0] ?? "")) return [];
  const launch = { ...outer, env: new Map(outer.env) };
  for (const [index, word] of words.entries()) {
    const program = word.slice(word.lastIndexOf("/") + 1).replace(/^!/, "");
    const next = words[index + 1] ?? "";
    const after = (count: number) => words.slice(index + count);
    if (ASSIGNMENT.test(word)) launch.env.set(...(pairOf(word) as [string, Word]));
    else if (program === "sglang" && next === "serve") return [{ ...launch, args: after(2) }];
    else if (/^(-m)?sglang\.launch_server$/.test(word)) return [{ ...launch, args: after(1) }];
    else if (/^(docker|podman|nerdctl|container)$/.test(program) && /^(run|exec)$/.test(next)) {
      const inner = enterContainer(after(2), launch, next === "run");
      return launchesIn(inner.command, inner.launch, depth + 1);
    } else if (/^(ba|z)?sh$/.test(program)) {
      const option = after(1).findIndex((each) => /^-[a-z]*c$/.test(each));
      const [script, , ...parameters] = after(option + 2);
      if (option < 0 || !script) continue;
      const scope = scopeWith(launch.env);
      scope.arrays.set("@", parameters);
      const text = script.replace(/\0([^\0]*)\0/g, "$${$1}");
      const { launches } = readScript(text, scope, launch, depth + 1);
      return launches.map((inner) => ({ ...inner, line: launch.line }));
    }
  }
  return [];
}

function readScript(text: string, scope: Scope, outer: PastedLaunch, depth: number): Paste {
  const paste: Paste = { launches: [], otherLines: [] };
  for (const { line, tokens } of statementsOf(text)) {
    if (assign(tokens, scope)) continue;
    const env = new Map([...scope.variables].filter(([name]) => scope.exported.has(name)));
    const launches = launchesIn(expand(tokens, scope), { ...outer, line, env }, depth);
    paste.launches.push(...launches);
    if (!launches.length) paste.otherLines.push(line);
  }
  return paste;
}

/** Every SGLang server that pasted shell text would start. Nothing is run. */
export function readPaste(text: string): Paste {
  if (text.includes("\0")) refuse("It holds NUL characters. Save it as UTF-8.");
  const env = new Map<string, Word>();
  const paste = readScript(text, scopeWith(env), { line: 1, env, args: [], leftOut: [] }, 0);
  if (!paste.launches.length)
    refuse(
      "It starts no server. Paste `sglang serve …`, `python3 -m sglang.launch_server …`, or a `docker run` of either, outside any # comment.",
    );
  return paste;
}
