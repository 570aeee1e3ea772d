import { z } from 'zod';
import { ToolError } from '../core/errors';
import { isObject, type JsonObject, nestsDeeperThan } from '../core/json';
import { coerce } from './coerce';
import { MISSING_IS_REQUIRED } from './foreign-input';
import { propertiesOf, schemaOf, signatureOf } from './schema';
import type { Tool } from './tool';

export { coerce };

/** Enough to mend a call in one round, without filling the window when every item of a long list is wrong. */
const MAX_PROBLEMS = 6;
const MAX_SIGNATURE_CHARS = 1500;
/** Far more than any real call needs, and far less than would overflow the stack. */
const MAX_DEPTH = 64;
/** Models trained on other agents explain a call in one of these. Dropping it changes nothing. */
const COMMENTARY = new Set(['description', 'explanation', 'justification', 'reason', 'thought']);

/**
 * The arguments that `tool` will run with. Throws `invalid_arguments`, naming the right parameters.
 * A value that `standsIn` for a later one is not judged.
 */
export function parseArguments(tool: Tool, raw: unknown, standsIn?: (value: unknown) => boolean): JsonObject {
  if (nestsDeeperThan(raw, MAX_DEPTH)) throw invalidArguments(tool, [`they nest over ${MAX_DEPTH} levels deep`]);
  const given = coerce(raw || {}, schemaOf(tool));
  if (!isObject(given)) throw invalidArguments(tool, ['they must be one JSON object']);

  // Ignoring `append: true` would overwrite a file, so a parameter that does not exist is refused.
  const strays = strayNames(tool, given);
  const problems = strays
    .filter((name) => !COMMENTARY.has(name) && given[name] !== null)
    .map((name) => `there is no parameter "${name.slice(0, 80)}"`);
  const declared = Object.fromEntries(Object.entries(given).filter(([name]) => !strays.includes(name)));
  const parsed = tool.input.safeParse(declared, MISSING_IS_REQUIRED);
  if (parsed.success && problems.length === 0) return parsed.data;
  const valueAt = (path: PropertyKey[]): unknown => path.reduce((value, key) => Object(value)[key], declared);
  const issues = (parsed.error?.issues ?? []).filter(({ path }) => !standsIn?.(valueAt(path)));
  if (issues.length + problems.length === 0) return declared;
  throw invalidArguments(tool, [...issues.map(describeIssue), ...problems]);
}

function strayNames(tool: Tool, given: JsonObject): string[] {
  const schema = schemaOf(tool);
  // JSON Schema leaves an object open unless it says otherwise. Zod's objects are closed.
  const open = schema.additionalProperties ?? (tool.parameters !== undefined || !schema.properties);
  return open ? [] : Object.keys(given).filter((name) => !Object.hasOwn(propertiesOf(schema), name));
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message;
}

function invalidArguments(tool: Tool, problems: string[]): ToolError {
  const signature = signatureOf(schemaOf(tool)).slice(0, MAX_SIGNATURE_CHARS);
  const listed = problems.slice(0, MAX_PROBLEMS).join('; ');
  return new ToolError('invalid_arguments', `Wrong arguments for ${tool.name}: ${listed}. It takes ${signature}.`);
}
