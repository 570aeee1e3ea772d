import { expect, test } from 'vitest';
import { measureRecall } from './measure';

test('on the held-out pairs, most similar tasks get their playbook and hardly any unrelated ones do', async () => {
  const { similar, unrelated } = await measureRecall('held-out');
  expect([similar.pairs, unrelated.pairs]).toEqual([40, 40]);
  expect(similar.wrong.length).toBeLessThanOrEqual(0.15 * similar.pairs);
  expect(unrelated.wrong.length).toBeLessThanOrEqual(0.05 * unrelated.pairs);
});
