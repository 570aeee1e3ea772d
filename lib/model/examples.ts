// A small model calls the same tool for ever, or never calls one, until it has seen whole exchanges: a call, its result, an answer.
import { hash } from 'node:crypto';
import type { JsonObject } from '../core/json';
import { resultText } from '../core/observation';
import type { Message, Prompt } from '../core/prompt';

/** Larger models know the form, and would only pay for the examples. */
const SMALL_PARAMETERS = 3e9;

export function needsExamples(model: { parameters?: number; knowsTools: boolean }): true | undefined {
  return (model.parameters ? model.parameters < SMALL_PARAMETERS : !model.knowsTools) || undefined;
}

type Step = [tool: string, args: JsonObject, data: JsonObject];

const reading = (path: string, content: string): Step => ['read_file', { path }, { path, content }];

function exchange(asked: string, answer: string, ...steps: Step[]): { tools: string[]; messages: Message[] } {
  const work = steps.flatMap(([tool, args, data]): Message[] => {
    const callId = `e${hash('sha1', asked + tool).slice(0, 8)}`;
    const result = { status: 'ok', data } as const;
    return [
      { role: 'assistant', text: '', calls: [{ callId, tool, args }] },
      { role: 'tool', callId, tool, text: resultText(result), result },
    ];
  });
  return {
    tools: steps.map(([tool]) => tool),
    messages: [{ role: 'user', text: asked }, ...work, { role: 'assistant', text: answer, calls: [] }],
  };
}

const renaming = { from: 'a.txt', to: 'b.txt' };

/** One for each core tool. Reading comes last, where it weighs most, as most tasks begin with it. */
const EXAMPLES = [
  exchange('Delete old.txt', 'I deleted old.txt.', ['delete_file', { path: 'old.txt' }, { path: 'old.txt' }]),
  exchange('把 a.txt 改名为 b.txt', '已改名为 b.txt。', ['move_file', renaming, renaming]),
  exchange('Run sum.js', 'It printed 42.', ['run_command', { command: 'node sum.js' }, { exitCode: 0, output: '42' }]),
  exchange('Save the word blue in sky.txt', 'I saved sky.txt.', [
    'write_file',
    { path: 'sky.txt', content: 'blue' },
    { path: 'sky.txt', bytes: 4 },
  ]),
  exchange('Make the door in house.txt red', 'The door is now red.', reading('house.txt', 'roof: grey\ndoor: green'), [
    'edit_file',
    { path: 'house.txt', old_text: 'door: green', new_text: 'door: red' },
    { path: 'house.txt', line: 2, replaced: 1 },
  ]),
  exchange('Where did I write about tulips?', 'In garden.md.', [
    'search_files',
    { pattern: 'tulips' },
    { matches: 1, output: 'garden.md:3:Plant the tulips.' },
  ]),
  exchange('cat.txt 里说猫几岁？', '猫 3 岁。', reading('cat.txt', '猫 3 岁。')),
  exchange('When does the shop open? See shop.txt.', 'It opens at 9.', reading('shop.txt', 'The shop opens at 9.')),
];

/** The prompt's messages, after the examples of its tools if its model needs them. */
export function messagesOf({ examples, tools, messages }: Prompt): Message[] {
  if (!examples) return messages;
  const shown = EXAMPLES.filter((example) => example.tools.every((tool) => tools.some(({ name }) => name === tool)));
  return [...shown.flatMap((example) => example.messages), ...messages];
}
