import type { Decider, Reply } from '../decider';

const COMMANDS: [RegExp, string, string][] = [
  [/^list files\s*(.*)$/i, 'list_files', 'path'],
  [/^read (.+)$/i, 'read_file', 'path'],
  [/^delete (\S+)$/i, 'delete_file', 'path'],
  [/^run (.+)$/i, 'run_command', 'command'],
];

export const rulesDecider: Decider = async ({ prompt }): Promise<Reply> => {
  const last = prompt.messages.findLast((message) => message.role !== 'user' || message.said !== undefined);
  if (last?.role === 'tool') return { text: last.text, reasoning: '', calls: [] };
  for (const [pattern, tool, name] of COMMANDS) {
    const match = last?.role === 'user' && pattern.exec(last.said?.trim() ?? '');
    if (match) return { text: '', reasoning: '', calls: [{ tool, args: { [name]: match[1] || '.' } }] };
  }
  return { text: 'I did not understand that.', reasoning: '', calls: [], replay: { help: true } };
};
