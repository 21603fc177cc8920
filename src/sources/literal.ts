import type { Comment, Node, ObjectPropertyKind, Program } from "oxc-parser";
import { parseScript, walk } from "./script.ts";
import type { Source, Span } from "./text.ts";

export type ObjectProperty = Extract<ObjectPropertyKind, { type: "Property" }>;
export type KeyPath = readonly PropertyKey[];

/** Something that keeps a file from being one plain literal. */
export interface Problem extends Span {
  kind: "syntax" | "export" | "not-literal" | "duplicate-key";
  message: string;
  fix: string;
}

/** A file that holds one literal, read without running any of it. */
export interface Literal extends Source {
  /** Functions, methods and getters are `undefined` here. `withFunctions` supplies them. */
  value: unknown;
  /** The literal itself, inside any `as const` or `satisfies`. Absent if there is none. */
  root?: Node;
  program?: Program;
  comments: Comment[];
  functions: { path: KeyPath; node: Node; isGetter: boolean }[];
  problems: Problem[];
}

/** Looks through `as const`, `satisfies T` and `!`. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
      return unwrap(node.expression);
    default:
      return node;
  }
}

export function keyOf({ key, computed }: ObjectProperty): string | undefined {
  if (key.type === "Identifier" && !computed) return key.name;
  return key.type === "Literal" ? `${key.value}` : undefined;
}

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
};

const NOT_LITERAL: Partial<Record<Node["type"], string>> = {
  CallExpression: "A call",
  NewExpression: "A call",
  TaggedTemplateExpression: "A call",
  SpreadElement: "A spread",
  MemberExpression: "A reference to another value",
};

function evaluate(literal: Literal, root: Node): unknown {
  const path: PropertyKey[] = [];
  const report = (kind: Problem["kind"], { start, end }: Span, message: string, fix: string) =>
    void literal.problems.push({ kind, start, end, message, fix });
  const reject = (node: Node, what = NOT_LITERAL[node.type] ?? "This expression") =>
    report(
      "not-literal",
      node,
      `${what} is not a literal${path.length ? `, in ${formatPath(path)}` : ""}.`,
      "Write the value out in place.",
    );
  const child = (key: PropertyKey, node: Node, isGetter = false) => {
    path.push(key);
    const value = read(node, isGetter);
    path.pop();
    return value;
  };
  const operand = (node: Node) => {
    const before = literal.problems.length;
    const value = read(node);
    if (typeof value === "string" || typeof value === "number") return value;
    return literal.problems.length > before ? undefined : reject(node);
  };

  function read(wrapped: Node, isGetter = false): unknown {
    const node = unwrap(wrapped);
    switch (node.type) {
      case "Literal":
        return "bigint" in node ? reject(node, "A BigInt") : node.value;
      case "Identifier":
        return node.name === "undefined" ? undefined : reject(node, `The name \`${node.name}\``);
      case "TemplateLiteral":
        return node.quasis
          .map(({ value }, index) => {
            const hole = node.expressions[index];
            return `${value.cooked}${hole ? operand(hole) : ""}`;
          })
          .join("");
      case "UnaryExpression":
        if (node.operator !== "-" && node.operator !== "+") return reject(node);
        return Number(operand(node.argument)) * (node.operator === "-" ? -1 : 1);
      case "BinaryExpression": {
        const apply = ARITHMETIC[node.operator];
        // `+` also joins strings, as it does on the page.
        return apply?.(operand(node.left) as number, operand(node.right) as number) ?? reject(node);
      }
      case "ArrayExpression":
        return node.elements.map((element, index) =>
          element
            ? child(index, element)
            : report(
                "not-literal",
                node,
                "This list has an empty slot.",
                "Remove the extra comma.",
              ),
        );
      case "ObjectExpression": {
        const object: Record<string, unknown> = {};
        for (const property of node.properties) {
          const key = property.type === "Property" ? keyOf(property) : undefined;
          if (property.type !== "Property") reject(property);
          else if (key === undefined) reject(property.key, "A computed key");
          else if (property.kind === "set") reject(property, "A setter");
          else if (key === "__proto__")
            report("not-literal", property.key, "`__proto__` cannot be a key.", "Remove it.");
          else {
            if (Object.hasOwn(object, key)) {
              const message = `${formatPath([...path, key])} is set twice, and the first is lost.`;
              report("duplicate-key", property.key, message, "Keep one of them.");
            }
            object[key] = child(key, property.value, property.kind === "get");
          }
        }
        return object;
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return void literal.functions.push({ path: [...path], node, isGetter });
      default:
        return reject(node);
    }
  }
  return read(root);
}

function isTypeOnly(statement: Node): boolean {
  switch (statement.type) {
    case "ImportDeclaration":
      return (
        statement.importKind === "type" ||
        (statement.specifiers.length > 0 &&
          statement.specifiers.every((name) => "importKind" in name && name.importKind === "type"))
      );
    case "ExportNamedDeclaration":
      return statement.exportKind === "type";
    default:
      return /^(TSTypeAlias|TSInterface)Declaration$|^EmptyStatement$/.test(statement.type);
  }
}

function findExport(literal: Literal, program: Program, name: string): Node | undefined {
  const fix = `Keep one \`export const ${name} = …\` with everything written inside it.`;
  const report = ({ start, end }: Span, message: string) =>
    literal.problems.push({ kind: "export", start, end, message, fix });
  let found: Node | undefined;
  for (const statement of program.body.filter((each) => !isTypeOnly(each))) {
    const declared = statement.type === "ExportNamedDeclaration" && statement.declaration;
    if (declared && declared.type === "VariableDeclaration" && declared.kind === "const") {
      for (const { id, init } of declared.declarations) {
        if (id.type === "Identifier" && id.name === name && init && !found) found = init;
        else report(id, `This file must export \`${name}\` alone.`);
      }
    } else if (statement.type === "ExportDefaultDeclaration")
      report(statement, "A default export cannot be imported by name.");
    else report(statement, "Mintlify drops everything in a snippet besides the imported export.");
  }
  if (!found && !literal.problems.length)
    report({ start: 0, end: 0 }, `This file does not export \`${name}\`.`);
  return found;
}

/** JSON is read as one JavaScript expression, which allows comments and trailing commas. */
function parseJson(text: string) {
  const script = parseScript(`(${text}\n)`, "jsx");
  const shift = (span: Span) => {
    span.start = Math.min(Math.max(span.start - 1, 0), text.length);
    span.end = Math.min(Math.max(span.end - 1, 0), text.length);
  };
  if (script.program) walk(script.program, shift);
  if (script.error) shift(script.error);
  script.comments.forEach(shift);
  const [statement, extra] = script.program?.body ?? [];
  if (statement?.type === "ExpressionStatement" && !extra)
    return { ...script, expression: statement.expression };
  const error = script.error ?? { start: 0, end: 0, message: "Expected one JSON value" };
  return { comments: [], error };
}

/** Reads `export const <name> = …`, or the whole of a `.json` file. Never throws. */
export function parseLiteral({ file, text }: Source, name: string): Literal {
  const isJson = /\.json$/i.test(file);
  const script = isJson ? parseJson(text) : parseScript(text, /\.ts$/i.test(file) ? "ts" : "jsx");
  const { comments, error } = script;
  const literal: Literal = { file, text, value: undefined, comments, functions: [], problems: [] };
  if (error || !("program" in script) || !script.program) {
    const { start = 0, end = 0, message = "" } = error ?? {};
    literal.problems.push({
      kind: "syntax",
      start,
      end,
      message: `This file does not parse: ${text.trim() ? message : "it is empty"}.`,
      fix: "Correct the syntax here.",
    });
    return literal;
  }
  literal.program = script.program;
  const root =
    "expression" in script
      ? (script.expression as Node)
      : findExport(literal, script.program, name);
  if (root) {
    literal.root = unwrap(root);
    literal.value = evaluate(literal, root);
  }
  return literal;
}

/** The property at a key path, with its key and its value. The last of two duplicates wins. */
export function propertyAt(literal: Literal, path: KeyPath): ObjectProperty | undefined {
  const holder = nodeAt(literal, path.slice(0, -1));
  if (holder?.type !== "ObjectExpression") return undefined;
  const key = String(path.at(-1));
  return holder.properties.findLast(
    (property): property is ObjectProperty =>
      property.type === "Property" && keyOf(property) === key,
  );
}

/** The value's node at a key path, such as `["cells", 3, "flags"]`. */
export function nodeAt(literal: Literal, path: KeyPath): Node | undefined {
  if (!path.length) return literal.root;
  const last = path.at(-1);
  const holder = typeof last === "number" ? nodeAt(literal, path.slice(0, -1)) : undefined;
  const node =
    holder?.type === "ArrayExpression"
      ? holder.elements[last as number]
      : propertyAt(literal, path)?.value;
  return node ? unwrap(node) : undefined;
}

/** Where to point for a key path: its value, else the nearest thing that holds it. */
export function spanAt(literal: Literal, path: KeyPath): Span {
  for (let length = path.length; length >= 0; length--) {
    const node = nodeAt(literal, path.slice(0, length));
    if (node) return { start: node.start, end: node.end };
  }
  return { start: 0, end: 0 };
}

/** `cells[3].match.hw` */
export const formatPath = (path: KeyPath): string =>
  path
    .map((key) =>
      typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key)
        ? `.${key}`
        : `[${JSON.stringify(key)}]`,
    )
    .join("")
    .replace(/^\./, "");

export const valueAt = (value: unknown, path: KeyPath): unknown =>
  path.reduce((holder, key) => (holder as Record<PropertyKey, unknown> | undefined)?.[key], value);
