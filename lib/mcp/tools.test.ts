import { expect, test } from 'vitest';
import { mcpTool } from './tools';

const dated = (format) => ({ type: 'string', format });

test.each([
  [{ oneOf: [dated('date'), dated('date-time')] }, '2027-01-07'],
  [{ type: 'object', patternProperties: { '^x-': { type: 'string' } }, additionalProperties: false }, { 'x-a': 'b' }],
  [{ type: 'string', nullable: true }, null],
])('%j takes %j, and no number', (schema, value) => {
  const listed = { name: 'a', inputSchema: { properties: { value: schema } } };
  const { input } = mcpTool(listed, { name: 'server', launch: { transport: 'stdio' } });
  expect([value, 7].map((one) => input.safeParse({ value: one }).success)).toEqual([true, false]);
});
