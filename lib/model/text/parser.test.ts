import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { specOf } from '../fixtures/asking';
import { DAMAGED, DIALECT_CALL, DIALECTS, JSON_CALL, PROSE, TAGGED_CALL } from '../fixtures/written-calls';
import { CUT_OFF, UNREADABLE } from './calls';
import { readJson } from './loose-json';
import { ReplyParser } from './parser';

function parse(text: string, sizes = [3]) {
  const shown = { text: '', reasoning: '' };
  const parser = new ReplyParser(specOf, (kind, delta) => (shown[kind] += delta));
  for (let at = 0, i = 0; at < text.length; i++) parser.push(text.slice(at, (at += sizes[i % sizes.length])));
  const beforeEnd = shown.text;
  const parsed = parser.end();
  const runs = parsed.calls.filter((call) => !call.problem).map(({ tool, args }) => [tool, args]);
  return { parsed, shown, beforeEnd, runs };
}

describe.each(Object.entries(DIALECTS))('%s', (_, text) => {
  test('is read, and its markup is never shown', () => {
    const { parsed, shown, runs } = parse(`I will look.\n${text}\n`);
    expect(runs).toEqual([DIALECT_CALL]);
    expect(shown.text.trim()).toBe('I will look.');
    expect(parsed.calls[0].raw).toContain('open_note');
  });

  test('cut anywhere, runs whole or not at all', () => {
    for (let length = 1; length < text.length; length++)
      expect([[], [DIALECT_CALL]]).toContainEqual(parse(text.slice(0, length), [50]).runs);
  });

  test('cut in an argument, stops the calls before it too', () => {
    const { calls } = parse(`${TAGGED_CALL}\n${text.slice(0, text.indexOf('Trip') + 2)}`).parsed;
    expect(calls.map(({ problem }) => problem)).toEqual([CUT_OFF, CUT_OFF]);
  });
});

test.each(Object.entries(DAMAGED))('reads a call with %s', (_, [text, ...calls]) => {
  const { runs, parsed } = parse(text);
  expect(runs).toEqual(calls);
  expect(parsed.text).toBe('');
});

test.each(Object.entries(PROSE))('%s is only text', (_, text) => {
  expect(parse(text).parsed).toMatchObject({ calls: [], text });
});

test.each([
  '<tool_call>{"name": "save_note", "arguments": {"body": "print("a", "b")"}}</tool_call>',
  '<tool_call>\nplease open my note\n</tool_call>',
  '<tool_call>{"arguments": {}}</tool_call>',
  '[TOOL_CALLS]save_note{"body": "x = {"a"}", "title": "t"}',
  'Action: open_note\nAction Input: Trip',
  '[open_note("Trip")]',
  '[save_note(title="a", body="print("b")")]',
  '<|tool_call_start|>[open_note(title="Tr" + "ip")]<|tool_call_end|>',
  '{"name": "open_note", "arguments": {"title" = "Trip"}}',
])('refuses to guess at %s', (text) => {
  expect(parse(text).parsed.calls).toMatchObject([{ problem: UNREADABLE }]);
});

test.each(['Let me see what it looks like:', 'I will open the example:', '我来检查一下格式：'])(
  'a call after "%s" is meant',
  (prose) => {
    for (const call of [TAGGED_CALL, DIALECTS['fenced JSON']])
      expect(parse(`${prose}\n${call}`).runs).toEqual([DIALECT_CALL]);
  },
);

test('reasoning is kept apart, with or without its opening tag', () => {
  expect(parse('<think>\nHm.\n</think>\n\nYes.').shown).toEqual({ reasoning: '\nHm.\n', text: 'Yes.' });
  expect(parse('Hm.\n</think>\n\nYes.').parsed).toMatchObject({ reasoning: 'Hm.', text: 'Yes.', beganInThought: true });
  expect(parse(`Well. <think>Maybe ${TAGGED_CALL}</think>`).parsed).toMatchObject({ text: 'Well.', calls: [] });
  expect(parse(`<think>Maybe ${TAGGED_CALL}`).parsed).toMatchObject({ text: '', calls: [] });
});

test('a result made up with no call is dropped, but a mention of its tag is not', () => {
  expect(parse('Reading.\n<tool_response>\nhello\n</tool_response>\nIt says hello.').shown.text).toBe('Reading.\n');
  expect(parse('Results come in <tool_response> tags.').parsed.text).toBe('Results come in <tool_response> tags.');
});

test('prose and code are shown as they come', () => {
  const text = `Use <b>this</b> and \`that\`:\n\`\`\`json\n{"name": "left-pad"}\n\`\`\`\n${'More prose. '.repeat(60)}\n\`\`\`js\nlet x = 1`;
  expect(parse(text).beforeEnd).toBe(text);
});

describe('fuzzed', () => {
  const samples = [
    ...Object.values(DIALECTS),
    ...Object.values(PROSE),
    ...Object.values(DAMAGED).map(([text]) => text),
  ];
  const marks = [...new Set(samples.flatMap((text) => text.match(/<[^<>]+>|\[[A-Z_]+\]|`+|~+|Action.*?:|\W/g) ?? []))];
  const piece = fc.oneof(
    fc.constantFrom(...samples),
    fc
      .tuple(fc.constantFrom(...samples), fc.nat(120), fc.nat(200))
      .map(([text, from, length]) => text.slice(from, from + length)),
    fc.constantFrom(...marks),
    fc.constantFrom('\n', '\n\n', ' ', ' '.repeat(400), 'word '.repeat(80)),
    fc.string({ unit: 'binary', maxLength: 5 }),
  );

  test('it never throws, and the result is the same however the stream is cut', async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), sizes, (pieces, sizes) => {
        const text = pieces.join('');
        const whole = parse(text, [text.length]);
        for (const cut of [parse(text, sizes), parse(text, [1])]) {
          expect(cut.parsed).toEqual(whole.parsed);
          expect(cut.shown).toEqual(whole.shown);
        }
      }),
      { numRuns: 1000 },
    );
  });

  test('valid JSON is read as JSON.parse reads it', async () => {
    await fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.jsonValue(), fc.nat(2), (a, b, indent) => {
        const text = JSON.stringify({ a, b }, null, indent);
        expect(readJson(text)).toEqual({ status: 'read', value: JSON.parse(text), end: text.length });
      }),
    );
  });

  /** Counts characters searched or stepped over, since a clock would make the test flaky. */
  function workFor(text: string, size: number): number {
    let work = 0;
    const { exec } = RegExp.prototype;
    const { charAt } = String.prototype;
    RegExp.prototype.exec = function (subject) {
      const from = this.global || this.sticky ? this.lastIndex : 0;
      const match = exec.call(this, subject);
      work += 1 + (match ? match.index + match[0].length - from : this.sticky ? 0 : subject.length - from);
      return match;
    };
    String.prototype.charAt = function (index) {
      work++;
      return charAt.call(this, index);
    };
    try {
      parse(text, [size]);
    } finally {
      RegExp.prototype.exec = exec;
      String.prototype.charAt = charAt;
    }
    return work;
  }

  test('work grows in step with length', async () => {
    const starts = ['', '<think>', '{"name": "', '<tool_call>', '<save_note><body>', '```\n', `${JSON_CALL}\n`];
    await fc.assert(
      fc.property(
        fc.constantFrom(...starts),
        fc.array(piece, { minLength: 1, maxLength: 3 }),
        fc.constantFrom(16, 1e6),
        (start, pieces, size) => {
          const unit = pieces.join('') || ' ';
          const repeats = Math.ceil(3000 / unit.length);
          const [short, long] = [1, 8].map((times) => workFor(start + unit.repeat(repeats * times), size));
          expect(long).toBeLessThan(short * 16 + 24_000);
        },
      ),
      { numRuns: 150 },
    );
  });
});
