// `{{ID.data.FIELD}}` in a step's inputs stands for part of an earlier step's result.
import { ToolError } from './errors';
import { isObject, type JsonObject, mapStrings } from './json';

export const REFERENCE = /\{\{\s*([\p{L}\p{N}_-]{1,64})\.data((?:\.[^.{}[\]\s]+|\[\d+\])*)\s*\}\}/gu;

/** Several whole results fit. A few references could otherwise multiply one past what memory holds. */
const MAX_FILLED_CHARS = 4_000_000;

export function holdsReference(value: unknown): boolean {
  return typeof value === 'string' && value.search(REFERENCE) >= 0;
}

/** The ids of the steps that `inputs` refer to. */
export function referredSteps(inputs: JsonObject): string[] {
  const ids = new Set<string>();
  mapStrings(inputs, (text) => {
    for (const [, id = ''] of text.matchAll(REFERENCE)) ids.add(id);
  });
  return [...ids];
}

/** A value that is only a reference keeps the type of what it refers to. Throws `ToolError` for a missing field. */
export function fillReferences(inputs: JsonObject, dataOf: (stepId: string) => unknown): JsonObject {
  let filled = 0;
  function resolve(reference: string, id = '', path = ''): { value: unknown; text: string } {
    const value = lookUp(reference, dataOf(id), path);
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    filled += text.length;
    if (filled > MAX_FILLED_CHARS)
      throw new ToolError('invalid_arguments', `Its references come to over ${MAX_FILLED_CHARS} characters.`);
    return { value, text };
  }
  return mapStrings(inputs, (text) => {
    const [only] = text.matchAll(REFERENCE);
    if (only?.[0] === text) return resolve(text, only[1], only[2]).value;
    return text.replace(REFERENCE, (reference, id: string, path: string) => resolve(reference, id, path).text);
  }) as JsonObject;
}

function lookUp(reference: string, data: unknown, path: string): unknown {
  let value = data;
  for (const key of path.match(/[^.[\]]+/g) ?? []) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) {
      const fields = isObject(value) ? ` It has: ${Object.keys(value).slice(0, 30).join(', ')}.` : '';
      throw new ToolError('invalid_arguments', `${reference}: that result has no "${key}".${fields}`);
    }
    value = (value as JsonObject)[key];
  }
  if (isCutShort(data, value))
    throw new ToolError(
      'invalid_arguments',
      `${reference}: that result was cut short, so it cannot be passed on as whole.`,
    );
  return value ?? null;
}

function isCutShort(data: unknown, value: unknown): boolean {
  if (!isObject(data) || !(data.truncated || data.nextOffset)) return false;
  return [data, data.content, data.output, data.text, data.rows].includes(value);
}
