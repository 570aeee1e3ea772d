import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { isToolError } from '../core/errors';
import { coerce, parseArguments } from './arguments';
import { LEGAL_NAME, legalName, mayBeFrom, nearestNames } from './names';
import { specOf } from './schema';
import { tool } from './tool';

const sample = tool({
  name: 'sample',
  description: 'A sample',
  module: 'test',
  risk: 'read',
  input: z.object({
    file_path: z.string().min(1),
    limit: z.int().min(1).optional(),
    deep: z.boolean().optional(),
    order: z.enum(['asc', 'desc']).optional(),
    ids: z.array(z.number()).optional(),
    title: z.string().nullable().optional(),
    rule: z
      .discriminatedUnion('kind', [
        z.object({ kind: z.literal('text'), value: z.string() }),
        z.object({ kind: z.literal('size'), value: z.number() }),
      ])
      .optional(),
  }),
  run: () => null,
});
const parse = (args: object) => parseArguments(sample, { file_path: 'a', ...args });

test.each([
  [{ limit: ' 2 ' }, { limit: 2 }],
  [{ deep: 'True' }, { deep: true }],
  [{ order: 'DESC' }, { order: 'desc' }],
  [{ ids: '[1, "2"]' }, { ids: [1, 2] }],
  [{ ids: 3 }, { ids: [3] }],
  [{ file_path: 2024 }, { file_path: '2024' }],
  [{ file_path: '007' }, { file_path: '007' }],
  [{ rule: '{"kind": "size", "value": "5"}' }, { rule: { kind: 'size', value: 5 } }],
  [{ rule: { kind: 'text', value: '5' } }, { rule: { kind: 'text', value: '5' } }],
  [{ limit: null, order: '', title: null }, { title: null }],
  [{ explanation: 'because' }, {}],
])('%j has one reading', (given, read) => {
  expect(parse(given)).toEqual({ file_path: 'a', ...read });
});

test.each([
  { limit: '2.5' },
  { limit: '1,000' },
  { limit: '0x10' },
  { limit: true },
  { deep: 'no' },
  { ids: ['9007199254740993'] },
  { append: true },
])('%j is refused, not guessed', (given) => {
  expect(() => parse(given)).toThrow(new RegExp(`: (there is no parameter ")?${Object.keys(given)[0]}`));
});

test('a respelt name and arguments sent as text are understood', () => {
  expect(parseArguments(sample, '{"filePath": "a"}')).toEqual({ file_path: 'a' });
});

test('an error says what the tool takes', () => {
  expect(() => parseArguments(sample, {})).toThrow(
    /file_path: required\. It takes {file_path: string, limit\?: integer, .*"asc" \| "desc"/,
  );
});

test('references are followed, and a circular one ends', () => {
  const schema = {
    type: 'object',
    properties: { a: { $ref: '#/$defs/n' }, b: { $ref: '#/$defs/b' } },
    $defs: { n: { type: 'number' }, b: { $ref: '#/$defs/b' } },
  };
  expect(coerce({ a: '1', b: '1' }, schema)).toEqual({ a: 1, b: '1' });
});

test('any JSON is either refused as invalid, or accepted in a form that stays the same', async () => {
  const fields = fc.dictionary(
    fc.constantFrom('file_path', 'limit', 'ids', 'rule', 'title', '__proto__'),
    fc.jsonValue({ maxDepth: 2 }),
  );
  await fc.assert(
    fc.property(fc.oneof(fields, fc.jsonValue()), (given) => {
      let parsed: unknown;
      try {
        parsed = parseArguments(sample, given);
      } catch (error) {
        return isToolError(error) && error.code === 'invalid_arguments';
      }
      expect(parseArguments(sample, parsed)).toEqual(parsed);
    }),
    { numRuns: 500 },
  );
});

test('the model is shown no noise, and a parameter called title stays', () => {
  const { parameters } = specOf(sample);
  expect(JSON.stringify(parameters)).not.toMatch(/\$schema|minLength|9007199/);
  expect(parameters).toHaveProperty('properties.title');
});

test('any server and tool get a legal name that leads back to the server', async () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 80, size: 'max' });
  await fc.assert(
    fc.property(text, text, (server, name) => {
      const legal = legalName(`${server}__${name}`);
      return LEGAL_NAME.test(legal) && mayBeFrom(server, legal);
    }),
  );
});

test.each([
  ['ReadFile', 'read_file'],
  ['Bash', 'run_command'],
  ['apply_patch', 'edit_file'],
  ['functions.write_file', 'write_file'],
  ['create_issue', 'github__create_issue'],
])('%s is nearest to %s', (wrong, right) => {
  const names = ['write_file', 'read_file', 'edit_file', 'run_command', 'create_chart', 'github__create_issue'];
  expect(nearestNames(wrong, names, 1)).toEqual([right]);
});
