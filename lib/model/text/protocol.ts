// How tools, calls and results are written for a model without native calls. It is the form that most were trained on.
import type { ToolCall, ToolSpec } from '../../core/events';

/** Only one call runs a round, and a small model may go on writing them until its limit. */
export const SECOND_CALL = '</tool_call>\n<tool_call>';

export function textInstructions(tools: ToolSpec[]): string {
  return [
    '# Tools',
    '<tools>',
    ...tools.map(({ name, description, parameters }) => JSON.stringify({ name, description, parameters })),
    '</tools>',
    // A small model copies a placeholder word for word, so the example is a real call.
    'To use a tool, end your reply with one call. For example, to read notes.txt:',
    callAsText({ callId: '', tool: 'read_file', args: { path: 'notes.txt' } }),
    'Then stop: the result comes in the next message. When no tool is needed, answer in plain text.',
  ].join('\n');
}

export function callAsText({ tool, args }: ToolCall): string {
  return `<tool_call>\n{"name": ${JSON.stringify(tool)}, "arguments": ${JSON.stringify(args ?? {})}}\n</tool_call>`;
}

/** A result cannot close its own tag, and so pass for the user's words. */
export function resultAsText(text: string): string {
  return `<tool_response>\n${text.replaceAll('</tool_response', '<\\/tool_response')}\n</tool_response>`;
}
