// A session as a page that a colleague can read.
import type { StoredEvent } from './events';
import { code } from './markdown-code';
import { clipToTokens } from './tokens';

const ARGUMENT_TOKENS = 60;

export function sessionMarkdown(title: string, events: StoredEvent[]): string {
  const argsOf = new Map<string, unknown>();
  const blocks = events.flatMap((event): string[] => {
    switch (event.type) {
      case 'user.message':
        return ['## User', quoted(event.text)];
      case 'run.started':
        return [`## Reins (${code(event.model)})`];
      case 'model.replied':
        for (const { callId, args } of event.toolCalls) argsOf.set(callId, args);
        return event.text.trim() && !event.agentId ? [withoutRemoteContent(event.text.trim())] : [];
      case 'step.issued':
      case 'tool.started':
        argsOf.set(event.callId, event.args);
        return [];
      case 'tool.finished': {
        const args = clipToTokens(JSON.stringify(argsOf.get(event.callId) ?? {}), ARGUMENT_TOKENS);
        const ending =
          event.result.status === 'ok' ? 'done' : `${event.result.error.code} ${code(event.result.error.message)}`;
        return [`- ${event.agentId ? 'Sub-agent: ' : ''}${code(`${event.tool} ${args}`)}: ${ending}`];
      }
      case 'approval.resolved':
        return [
          `- The user ${event.decision === 'approve' ? 'approved' : 'rejected'} the next call.${event.feedback ? ` ${code(event.feedback)}` : ''}`,
        ];
      case 'input.answered':
        return [`- The user answered ${code(event.text)}`];
      case 'verification.finished':
        return event.checks.map(
          ({ passed, expected, actual }) => `- [${passed ? 'x' : ' '}] ${code(expected)}: ${code(actual)}`,
        );
      case 'files.undone':
        return [`- Undone: ${event.restored.map(code).join(', ') || 'nothing'}`];
      case 'run.finished':
        return [`**Outcome: ${event.outcome.replace('_', ' ')}.**${event.message ? ` ${code(event.message)}` : ''}`];
      default:
        return [];
    }
  });
  return `${[`# ${plain(title) || 'Session'}`, ...blocks].join('\n\n').replace(/^(- .*)\n\n(?=- )/gm, '$1\n')}\n`;
}

const plain = (text: string): string => text.replace(/[\\`*_[\]<>#|~&]/g, '\\$&');
const quoted = (text: string): string => plain(text).replace(/^/gm, '> ');

/** A reply keeps its Markdown, but outside code it brings no HTML or images into whatever shows the export. */
const withoutRemoteContent = (text: string): string =>
  text.replace(/^ *```[^`\n]*$[\s\S]*?(\n *```$|(?![\s\S]))|`[^`\n]+`|\\.|(<|!(?=\[))/gm, (all, closing, risky) => {
    // A fence that was left open would take in all that follows it.
    if (closing === '') return `${all}\n\`\`\``;
    return risky ? `\\${risky}` : all;
  });
