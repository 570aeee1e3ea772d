import { expect, test } from 'vitest';
import { bounded } from './observation';

test('a result that nests too deep to be imported again is kept as text', () => {
  const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  const kept = (depth: number) => bounded({ status: 'ok', data: JSON.parse(nested(depth)) }, 1000).data;
  expect([kept(2), kept(200)]).toEqual([[[]], { text: nested(200) }]);
});
