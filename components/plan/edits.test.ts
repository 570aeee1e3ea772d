import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newStep, possibleDependencies, withoutStep, withReferencesAwaited } from './edits';
import { layOut } from './layout';

const step = (id, after = [], inputs = {}) => ({ id, title: id, action: 'manual', inputs, after });
/** Any graph without a cycle, listed backwards. */
const plans = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 2, maxLength: 12 })
  .map((picks) => picks.map((some, i) => step(`s${i}`, i ? [...new Set(some.map((n) => `s${n % i}`))] : [])).reverse());
const ancestors = (steps, id) =>
  steps.find((one) => one.id === id).after.flatMap((other) => [other, ...ancestors(steps, other)]);

test('removing a step keeps every other in its order', async () => {
  await fc.assert(
    fc.property(plans, fc.nat(), (steps, pick) => {
      const { id } = steps[pick % steps.length];
      const left = withoutStep(steps, id);
      expect(left).toHaveLength(steps.length - 1);
      for (const one of left)
        expect(new Set(ancestors(left, one.id))).toEqual(new Set(ancestors(steps, one.id).filter((it) => it !== id)));
    }),
  );
});

test('no step on offer would close a cycle, and every other is on offer', async () => {
  await fc.assert(
    fc.property(plans, fc.nat(), (steps, pick) => {
      const one = steps[pick % steps.length];
      const fit = steps.filter(
        ({ id }) => id !== one.id && !one.after.includes(id) && !ancestors(steps, id).includes(one.id),
      );
      expect(possibleDependencies(steps, one)).toEqual(fit);
    }),
  );
});

test('in the graph each step has a place of its own, right of all that it waits for', async () => {
  await fc.assert(
    fc.property(plans, (steps) => {
      const cells = layOut(steps);
      expect(new Set([...cells.values()].map(({ column, row }) => `${column} ${row}`)).size).toBe(steps.length);
      for (const { id, after } of steps)
        for (const earlier of after) expect(cells.get(id).column).toBeGreaterThan(cells.get(earlier).column);
    }),
  );
});

test('a new step comes last, under an id that nothing has had', () => {
  expect(newStep([step('a'), step('step4', ['a']), step('c')], 'New', ['step5'])).toMatchObject({
    id: 'step6',
    after: ['step4', 'c'],
  });
});

test('a step waits for the results that it uses', () => {
  const steps = [step('a'), step('b', [], { content: '{{a.data.text}} {{c.data.text}}' }), step('c', ['b'])];
  expect(withReferencesAwaited(steps, steps[1]).after).toEqual(['a']);
});
