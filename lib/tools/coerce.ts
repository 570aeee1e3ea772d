// Mends what has one reading, such as "2" for a number. Anything else is left for validation to refuse.
import { isObject, type JsonObject } from '../core/json';
import { looseName } from './names';
import { branchesOf, propertiesOf, requiredOf } from './schema';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function coerce(value: unknown, schema: unknown, root: unknown = schema): unknown {
  const branches = branchesOf(schema, root);
  const fitting = branches.filter((branch) => hasType(value, branch.type));
  const fit = fitting.find((branch) => matchesTags(value, branch)) ?? fitting[0];
  if (fit) return coerceParts(value, fit, root);
  for (const branch of branches) {
    const converted = convert(value, branch.type);
    // One value could be a row or a cell of a list of lists.
    const wrapped = Array.isArray(converted) && converted[0] === value;
    if (wrapped && branchesOf(branch.items, root).some(({ type }) => type === 'array')) continue;
    if (hasType(converted, branch.type)) return coerce(converted, schema, root);
  }
  return value;
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === undefined) return true;
  if (value === null) return type === 'null';
  if (Array.isArray(value)) return type === 'array';
  return typeof value === (type === 'integer' ? 'number' : type);
}

/** Picks the member of a discriminated union. */
function matchesTags(value: unknown, branch: JsonObject): boolean {
  return Object.entries(propertiesOf(branch)).every(
    ([name, field]) => !isObject(value) || !isObject(field) || !('const' in field) || field.const === value[name],
  );
}

function convert(value: unknown, type: unknown): unknown {
  if (value === null || value === undefined) return value;
  if (type === 'string') return typeof value === 'number' ? String(value) : value;
  if (typeof value !== 'string') return type === 'array' ? [value] : value;
  const text = value.trim();
  switch (type) {
    case 'integer':
    case 'number':
      // A long id would be rounded to another id.
      return DECIMAL.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : value;
    case 'boolean':
      return parsed(text.toLowerCase());
    case 'array':
      return text.startsWith('[') ? parsed(text) : text ? [value] : [];
    default:
      return parsed(text);
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function coerceParts(value: unknown, schema: JsonObject, root: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => coerce(item, schema.items, root));
  if (isObject(value)) return coerceFields(value, schema, root);
  if (typeof value !== 'string' || !Array.isArray(schema.enum) || schema.enum.includes(value)) return value;
  const alike = schema.enum.filter((choice) => String(choice).toLowerCase() === value.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : value;
}

function coerceFields(value: JsonObject, schema: JsonObject, root: unknown): JsonObject {
  const properties = new Map(Object.entries(propertiesOf(schema)));
  const respelt = (key: string): string | undefined =>
    [...properties.keys()].find((name) => looseName(name) === looseName(key) && !(name in value));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => {
      const name = properties.has(key) ? key : (respelt(key) ?? key);
      const field = properties.get(name) ?? schema.additionalProperties;
      const leftOut = !requiredOf(schema).includes(name) && standsForNothing(item, branchesOf(field, root));
      return leftOut ? [] : [[name, coerce(item, field, root)]];
    }),
  );
}

/** Models fill an optional parameter that they do not want with null or an empty string. */
function standsForNothing(value: unknown, branches: JsonObject[]): boolean {
  if ((value !== null && value !== '') || branches.length === 0) return false;
  return !branches.some(
    (branch) => hasType(value, branch.type) && (!Array.isArray(branch.enum) || branch.enum.includes(value)),
  );
}
