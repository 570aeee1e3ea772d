import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf } from '../blocks';
import { layOut } from './layout';
import { BODY } from './sizes';

const words = fc
  .tuple(
    fc.constantFrom('word ', '中文，', 'W', 'line\n'),
    fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 400 })),
  )
  .map(([word, times]) => word.repeat(times));
const spans = words.map((text) => [{ text }]);
const block = fc.oneof(
  fc.record({ kind: fc.constant('text'), spans, depth: fc.nat(7) }),
  fc.record({
    kind: fc.constant('code'),
    lines: fc.array(
      words.map((text) => text.replaceAll('\n', '')),
      { minLength: 1, maxLength: 5 },
    ),
  }),
  fc
    .array(fc.tuple(spans, spans), { maxLength: 5 })
    .map((rows) => ({ kind: 'table', align: ['left', 'left'], rows: [[[], []], ...rows] })),
  fc.constant({ kind: 'picture', path: 'a.png', caption: 'A chart' }),
);
const pictures = new Map([['a.png', { width: 600, height: 900 }]]);
const letters = (blocks) =>
  blocks.reduce(
    (sum, one) => sum + (one.caption ?? one.lines?.join('') ?? textOf(one.spans ?? one.rows.flat(2))).length,
    0,
  );

test('whatever the content, all of it is placed, inside the slide and with nothing overlapping', async () => {
  await fc.assert(
    fc.property(fc.array(block, { minLength: 1, maxLength: 5 }), (content) => {
      const slides = layOut(content, pictures);
      expect(letters(slides.flat())).toBe(letters(content));
      for (const items of slides) {
        expect(items).not.toEqual([]);
        items.forEach((item, i) => {
          expect(item.y + item.height).toBeLessThanOrEqual(BODY.y + BODY.height + 0.01);
          expect(item.x + item.width).toBeLessThanOrEqual(BODY.x + BODY.width + 0.01);
          const above = items[i - 1];
          if (above?.x === item.x) expect(item.y).toBeGreaterThanOrEqual(above.y + above.height);
        });
      }
    }),
    { numRuns: 60 },
  );
});
