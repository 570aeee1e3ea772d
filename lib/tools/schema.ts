import { z } from 'zod';
import type { ToolSpec } from '../core/events';
import { isObject, type JsonObject } from '../core/json';
import { singleton } from '../core/singleton';
import { estimateTokens } from '../core/tokens';
import type { Tool } from './tool';

const SCHEMAS_BY_NAME = new Set(['properties', 'patternProperties', '$defs', 'definitions']);
const SUBSCHEMAS = new Set(['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf']);

/** A copy of `schema` in which `change` has rewritten it and each schema within it. */
export function rewritten(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  const visit = (node: unknown): unknown =>
    Array.isArray(node) ? node.map(visit) : isObject(node) ? rewritten(node, change) : node;
  return Object.fromEntries(
    Object.entries(change(schema)).map(([keyword, value]) => {
      if (SCHEMAS_BY_NAME.has(keyword) && isObject(value))
        return [keyword, Object.fromEntries(Object.entries(value).map(([name, node]) => [name, visit(node)]))];
      return [keyword, SUBSCHEMAS.has(keyword) ? visit(value) : value];
    }),
  );
}

/** A copy of `schema` without the keywords that `drop` picks, at any depth. A parameter that is named like a keyword stays. */
export function withoutKeywords(schema: JsonObject, drop: (keyword: string, value: unknown) => boolean): JsonObject {
  return rewritten(schema, (node) => Object.fromEntries(Object.entries(node).filter((entry) => !drop(...entry))));
}

/** What costs tokens in every request and tells a model nothing. Validation still applies it. */
function isNoise(keyword: string, value: unknown): boolean {
  switch (keyword) {
    case '$schema':
    case 'title':
    case 'propertyNames':
      return true;
    case 'additionalProperties':
      return !isObject(value) || Object.keys(value).length === 0;
    case 'minimum':
    case 'maximum':
      return Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER;
    case 'minLength':
      return value === 1;
    default:
      return false;
  }
}

const cache = singleton('tool-schemas', () => new WeakMap<Tool, { schema: JsonObject; spec: ToolSpec }>());

function describe(tool: Tool): { schema: JsonObject; spec: ToolSpec } {
  let known = cache().get(tool);
  if (!known) {
    const schema = tool.parameters ?? z.toJSONSchema(tool.input, { io: 'input', unrepresentable: 'any' });
    // Several providers refuse an object schema with no `properties`.
    const parameters = { type: 'object', properties: {}, ...withoutKeywords(schema, isNoise) };
    known = { schema, spec: { name: tool.name, description: tool.description, parameters } };
    cache().set(tool, known);
  }
  return known;
}

/** The whole JSON Schema of a tool's arguments. */
export function schemaOf(tool: Tool): JsonObject {
  return describe(tool).schema;
}

/** What a model is shown of a tool. */
export function specOf(tool: Tool): ToolSpec {
  return describe(tool).spec;
}

export function tokensOf(spec: ToolSpec): number {
  return estimateTokens(JSON.stringify(spec));
}

export function propertiesOf(schema: unknown): JsonObject {
  return isObject(schema) && isObject(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: JsonObject): unknown[] {
  return Array.isArray(schema.required) ? schema.required : [];
}

/** References that lead further than this go round in a circle. */
const MAX_REFERENCES = 8;

/** The plain schemas that `schema` allows, with unions and references opened. */
export function branchesOf(schema: unknown, root: unknown, depth = 0): JsonObject[] {
  if (!isObject(schema) || depth > MAX_REFERENCES) return [];
  if (typeof schema.$ref === 'string') {
    const steps = schema.$ref.split('/').slice(1);
    const target = steps.reduce<unknown>((node, step) => (isObject(node) ? node[step] : undefined), root);
    return branchesOf(target, root, depth + 1);
  }
  const union = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(union) && !schema.properties) return union.flatMap((one) => branchesOf(one, root, depth + 1));
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

const MAX_SIGNATURE_DEPTH = 3;

/** A schema in a line, much as TypeScript would write it: `{path: string, limit?: integer}`. */
export function signatureOf(schema: unknown, root: unknown = schema, depth = 0): string {
  const write = (branch: JsonObject): string => {
    const choices = 'const' in branch ? [branch.const] : branch.enum;
    if (Array.isArray(choices)) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
    if (depth > MAX_SIGNATURE_DEPTH) return String(branch.type ?? 'any');
    if (branch.type === 'array') return `[${signatureOf(branch.items, root, depth + 1)}]`;
    if (!branch.properties) return String(branch.type ?? 'any');
    const fields = Object.entries(propertiesOf(branch)).map(
      ([name, field]) =>
        `${name}${requiredOf(branch).includes(name) ? '' : '?'}: ${signatureOf(field, root, depth + 1)}`,
    );
    return `{${fields.join(', ')}}`;
  };
  return branchesOf(schema, root).map(write).join(' | ') || 'any';
}
