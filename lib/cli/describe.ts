// Events in words, for a person at a terminal.
import type { AskReason } from '../core/approval';
import type { EventOf, Outcome, StoredEvent } from '../core/events';

/** Keeps a line of progress to about one row. An approval is never cut. */
const PROGRESS_CHARACTERS = 100;

const ENDINGS: Record<Outcome, string | undefined> = {
  answered: undefined,
  verified: 'Verified: every check passed.',
  unverified: 'Not verified.',
  round_limit: 'Stopped at the round limit.',
  budget: 'Stopped at the token budget.',
  breaker: 'Stopped, as it was making no progress.',
  cancelled: 'Cancelled.',
  failed: 'Failed.',
};

/** Only what the preview does not already make plain. */
const CAUTIONS: Partial<Record<AskReason, string>> = {
  protected: 'This may change files that run code later, or steer agents.',
  secret: 'This file may hold secrets, and the model would see them.',
  elevation: 'This asks for administrator rights.',
  publishing: 'This publishes something.',
  untrusted_memory: 'This session has read outside content, which may have suggested this.',
  old_words: 'A model wrote these words for an earlier run.',
  interrupted: 'This was interrupted before, and may already have happened.',
};

export function describeProgress(event: StoredEvent): string | undefined {
  switch (event.type) {
    case 'tool.started':
      return `· ${brief(`${event.tool} ${JSON.stringify(event.args)}`)}`;
    case 'tool.finished':
      return event.result.status === 'ok' ? undefined : `✗ ${brief(`${event.tool}: ${event.result.error.message}`)}`;
    case 'model.retrying':
      return `Trying again in ${Math.ceil(event.waitMs / 1000)} s: ${event.message}`;
    case 'run.paused':
      return 'Paused. Resume it in the page, or press Ctrl-C to cancel.';
    case 'verification.finished':
      return event.checks
        .map(({ passed, expected, actual, changedScripts = [] }) => {
          const changed = changedScripts.length > 0 ? ` (changed in this run: ${changedScripts.join(', ')})` : '';
          return `${passed ? `✓ ${expected}` : `✗ Expected: ${expected}. Found: ${actual}`}${changed}`;
        })
        .join('\n');
    case 'run.finished':
      return [ENDINGS[event.outcome], event.message].filter(Boolean).join(' ');
    default:
      return undefined;
  }
}

export function describeApproval(request: EventOf<'approval.requested'>): string {
  const body = consequences(request).replace(/^/gm, '  ');
  const cautions = [CAUTIONS[request.reason], request.undoable === false && 'This cannot be undone.'];
  return [`\n${request.tool} needs your approval:`, body, ...cautions].filter(Boolean).join('\n');
}

function consequences({ preview, args }: EventOf<'approval.requested'>): string {
  switch (preview.kind) {
    case 'diff': {
      const rest = preview.truncated ? '\n… and more changes than are shown' : '';
      return `${preview.path} (+${preview.added} -${preview.removed})\n${preview.patch.trimEnd()}${rest}`;
    }
    case 'files': {
      const lines = preview.files.map(({ path, to }) => `${preview.action} ${path}${to ? ` → ${to}` : ''}`);
      const unlisted = preview.total - lines.length;
      return [...lines, ...(unlisted > 0 ? [`… and ${unlisted} more`] : [])].join('\n');
    }
    case 'command': {
      const sandboxed = `In the sandbox, ${preview.network ? 'WITH THE NETWORK' : 'with no network'}.`;
      return `$ ${preview.command}\n${preview.sandboxed ? sandboxed : 'OUTSIDE THE SANDBOX, with all your rights.'}`;
    }
    case 'request':
      return `Sends a request to ${preview.url}${preview.query ? ` for: ${preview.query}` : ''}`;
    case 'email': {
      const { from, to, cc, bcc, subject, attachments, body } = preview;
      const fields = { From: [from], To: to, Cc: cc, Bcc: bcc, Subject: [subject], Files: attachments.map(pathOf) };
      const head = Object.entries(fields).flatMap(([name, all]) => (all.length ? `${name}: ${all.join(', ')}` : []));
      return [...head, '', body].join('\n');
    }
    default:
      return JSON.stringify(args, null, 2);
  }
}

const pathOf = ({ path }: { path: string }): string => path;

function brief(text: string): string {
  const line = text.slice(0, PROGRESS_CHARACTERS).replace(/\s+/g, ' ');
  return text.length > PROGRESS_CHARACTERS ? `${line}…` : line;
}
