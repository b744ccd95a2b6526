// Keeps what a schema allows of a JSON text, and names the place of all else.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Static, TSchema } from "typebox";
import { Check } from "typebox/value";

/** The parts of JSON Schema that are walked or described. TypeBox checks the values. */
interface Shape {
  type?: string;
  anyOf?: Shape[];
  enum?: unknown[];
  const?: unknown;
  items?: Shape;
  properties?: Record<string, Shape>;
  patternProperties?: Record<string, Shape>;
  required?: string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
}

type Report = (node: Node, message: string) => void;

const TYPE_NAMES: Record<string, string> = {
  array: "a list in [ ]",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  object: "an object in { }",
  string: "text in double quotes",
};

const choicesOf = (shape: Shape): unknown[] =>
  shape.anyOf?.flatMap(choicesOf) ?? shape.enum ?? ("const" in shape ? [shape.const] : []);

function describe(shape: Shape): string {
  if (shape.anyOf) return shape.anyOf.map(describe).join(" or ");
  const choices = choicesOf(shape).map((choice) => JSON.stringify(choice));
  if (choices.length > 0) return choices.join(" or ");
  const parts = [
    TYPE_NAMES[shape.type ?? ""] ?? shape.type,
    shape.minLength && "not empty",
    shape.minimum !== undefined && `at least ${shape.minimum}`,
    shape.maximum !== undefined && `at most ${shape.maximum}`,
  ];
  return parts.filter(Boolean).join(", ");
}

const sameWord = (a: unknown, b: unknown) =>
  typeof a === "string" && typeof b === "string" && a.toLowerCase() === b.toLowerCase();

function keepObject(node: Node, shape: Shape, place: string, report: Report): object | undefined {
  const known = Object.keys(shape.properties ?? {});
  const anyKey = Object.values(shape.patternProperties ?? {})[0];
  const kept = new Map<string, unknown>();
  for (const [keyNode, valueNode] of (node.children ?? []).map((property) => property.children ?? [])) {
    if (!keyNode || !valueNode || keyNode.value === "$schema") continue;
    const key: string = known.find((name) => sameWord(name, keyNode.value)) ?? keyNode.value;
    const at = place ? `${place}.${key}` : key;
    const member = known.includes(key) ? shape.properties?.[key] : anyKey;
    if (!member) {
      const names = known.filter((name) => name !== "$schema").join(", ");
      report(keyNode, `unknown key "${at}" is ignored. The keys here are: ${names}.`);
      continue;
    }
    if (key !== keyNode.value) report(keyNode, `"${keyNode.value}" is read as "${key}". Spell it that way.`);
    if (kept.has(key)) report(keyNode, `"${at}" is given twice, and the last one counts. Remove one.`);
    const value = keep(valueNode, member, at, report);
    if (value !== undefined) kept.set(key, value);
  }
  const missing = shape.required?.find((key) => !kept.has(key));
  if (missing === undefined) return Object.fromEntries(kept);
  report(node, `${place ? `"${place}"` : "the file"} is ignored: it needs a valid "${missing}".`);
  return undefined;
}

function keep(node: Node, schema: Shape, place: string, report: Report): unknown {
  const shape = (schema.anyOf ?? [schema]).find(({ type }) => type === node.type);
  if (shape?.type === "object") return keepObject(node, shape, place, report);
  if (shape?.type === "array") {
    const items = (node.children ?? []).map((item, at) => keep(item, shape.items ?? {}, `${place}[${at}]`, report));
    return items.filter((item) => item !== undefined);
  }
  const value = choicesOf(schema).find((choice) => sameWord(choice, node.value)) ?? getNodeValue(node);
  if (Check(schema, value)) return value;
  report(node, `${place ? `"${place}"` : "the file"} is ignored: it must be ${describe(schema)}.`);
  return undefined;
}

function syntaxFault({ error }: ParseError): string {
  const fault = printParseErrorCode(error)
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase();
  const hint = {
    "invalid symbol": ' (keys and text need "double quotes")',
    "invalid escape character": " (write \\\\)",
  };
  return `not valid JSON: ${fault}${hint[fault as keyof typeof hint] ?? ""}. Until you fix it, only what can be read applies.`;
}

export function parseConfig<Schema extends TSchema>(path: string, text: string, schema: Schema) {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  function placeOf({ offset }: { offset: number }) {
    const line = lineStarts.findLastIndex((start) => start <= offset);
    return `${path}:${line + 1}:${offset - (lineStarts[line] ?? 0) + 1}`;
  }

  const errors: ParseError[] = [];
  const faults: [Node, string][] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const value = (tree && keep(tree, schema, "", (...fault) => faults.push(fault))) ?? {};
    const problems = faults.slice(0, 20).map(([node, message]) => `${placeOf(node)}: ${message}`);
    if (faults.length > 20) problems.push(`${path}: ${faults.length - 20} more problems. Fix these first.`);
    // What follows a syntax error is mostly its echo.
    const [broken] = errors;
    return {
      value: value as Partial<Static<Schema>>,
      problems: broken ? [`${placeOf(broken)}: ${syntaxFault(broken)}`] : problems,
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { value: {}, problems: [`${path}: is nested too deeply to read. Check its brackets.`] };
  }
}
