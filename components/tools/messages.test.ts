import { expect, test } from 'vitest';
import { BUILT_IN_MODULES } from '@/lib/tools/modules';
import { MODULES_IN_CHINESE } from './messages';

test('every built-in module has its Chinese', () => {
  expect(Object.keys(MODULES_IN_CHINESE).sort()).toEqual(BUILT_IN_MODULES.map(({ name }) => name).sort());
});
