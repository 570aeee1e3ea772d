import { ReplyParser } from '../lib/model/text/parser';
import { type Benchmark, medianMs } from './support/figure';

const CHUNK_LENGTH = 5;
/** Smaller replies take a millisecond or two, and the ratio would measure noise. */
const SIZE = 500_000;
const CALL = '{"name": "save", "arguments": {"body": "';

/** How each reply begins, and what it then repeats. */
const REPLIES: Record<string, [string, string]> = {
  prose: ['', 'Plain words, with `code` and a <b>tag</b>.\n'],
  'one long call': [`<tool_call>${CALL}`, 'A line of a file.\\n'],
  'one long unmarked call': [CALL, 'A line of a file.\\n'],
  'many calls': ['', `<tool_call>${CALL}x"}}</tool_call>\n`],
  'tags that never close': ['', '<function=save><parameter=body>'],
  'markers with no call': ['', `<tool_call>${' '.repeat(800)}`],
};

function parse([start, unit]: [string, string], size: number): void {
  const text = start + unit.repeat(size / unit.length);
  const parser = new ReplyParser(
    (name) => (name === 'save' ? { name, description: '', parameters: {} } : undefined),
    () => {},
  );
  for (let at = 0; at < text.length; at += CHUNK_LENGTH) parser.push(text.slice(at, at + CHUNK_LENGTH));
  parser.end();
}

export default async function* textCalls(): Benchmark {
  for (const [name, reply] of Object.entries(REPLIES)) {
    const large = await medianMs(3, () => parse(reply, 10 * SIZE));
    const small = await medianMs(3, () => parse(reply, SIZE));
    yield { name: `parse 5 MB of streamed text: ${name}`, value: large, unit: 'ms' };
    yield { name: '  against a tenth of it', value: large / small, unit: 'times', atMost: 30 };
  }
}
