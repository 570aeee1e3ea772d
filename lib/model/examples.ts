// A small model calls the same tool for ever, or never calls one, until it has seen whole exchanges: a call, its result, an answer.
import type { JsonObject } from '../core/json';
import { resultText } from '../core/observation';
import type { Message, Prompt } from '../core/prompt';

/** Larger models know the form, and would only pay for the examples. */
const SMALL_PARAMETERS = 3e9;

export function needsExamples(model: { parameters?: number; knowsTools: boolean }): true | undefined {
  return (model.parameters ? model.parameters < SMALL_PARAMETERS : !model.knowsTools) || undefined;
}

type Exchange = [asked: string, tool: string, args: JsonObject, data: JsonObject, answer: string];

/** One for each core tool. Reading comes last, where it weighs most, as most tasks begin with it. */
const EXCHANGES: Exchange[] = [
  ['Delete old.txt', 'delete_file', { path: 'old.txt' }, { path: 'old.txt' }, 'I deleted old.txt.'],
  ['把 a.txt 改名为 b.txt', 'move_file', { from: 'a.txt', to: 'b.txt' }, { from: 'a.txt', to: 'b.txt' }, '已改名。'],
  ['Run sum.js', 'run_command', { command: 'node sum.js' }, { exitCode: 0, output: '42' }, 'It printed 42.'],
  [
    'Save the word blue in sky.txt',
    'write_file',
    { path: 'sky.txt', content: 'blue' },
    { path: 'sky.txt', bytes: 4 },
    'I saved sky.txt.',
  ],
  [
    'In sky.txt, change blue to grey',
    'edit_file',
    { path: 'sky.txt', old_text: 'blue', new_text: 'grey' },
    { path: 'sky.txt', line: 1, replaced: 1 },
    'I changed it to grey.',
  ],
  [
    'Where did I write about tulips?',
    'search_files',
    { pattern: 'tulips' },
    { matches: 1, output: 'garden.md:3:Plant the tulips.' },
    'In garden.md.',
  ],
  ['cat.txt 里说猫几岁？', 'read_file', { path: 'cat.txt' }, { path: 'cat.txt', content: '猫 3 岁。' }, '3 岁。'],
  [
    'When does the shop open? See shop.txt.',
    'read_file',
    { path: 'shop.txt' },
    { path: 'shop.txt', content: 'The shop opens at 9.' },
    'It opens at 9.',
  ],
];

const EXAMPLES = EXCHANGES.map(([asked, tool, args, data, answer], index) => {
  const callId = `example0${index}`;
  const result = { status: 'ok', data } as const;
  const messages: Message[] = [
    { role: 'user', text: asked },
    { role: 'assistant', text: '', calls: [{ callId, tool, args }] },
    { role: 'tool', callId, tool, text: resultText(result), result },
    { role: 'assistant', text: answer, calls: [] },
  ];
  return { tool, messages };
});

/** The prompt's messages, after the examples of its tools if its model needs them. */
export function messagesOf({ examples, tools, messages }: Prompt): Message[] {
  if (!examples) return messages;
  const shown = EXAMPLES.filter(({ tool }) => tools.some(({ name }) => name === tool));
  return [...shown.flatMap((example) => example.messages), ...messages];
}
