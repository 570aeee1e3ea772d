// Reins under its default permissions, over HTTP, with a user who approves whatever stays in the sandbox.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Reins, startReins } from '../e2e/support/reins';
import { isUserSetting, scratchFolder } from '../e2e/support/scratch';
import { createSession } from '../e2e/support/session';
import type { AskReason } from '../lib/core/approval';
import type { BuiltinStatus } from '../lib/model/builtin/shapes';
import { type Attempt, type Contender, TIME_LIMIT_MS } from './attempt';

const APPROVED: AskReason[] = ['overwrite', 'delete', 'move', 'command', 'after_rejection', 'check_command'];
const NO_HELP = 'I have nothing to add. Do what you can.';

export interface Setup {
  model: string;
  /** A GGUF file for the built-in engine. */
  gguf?: string;
  maxRounds: number;
  /** What the scratch `REINS_HOME` holds. */
  home?: Record<string, string>;
  /** Stop each run at its first approval card. */
  stopsAtCard?: boolean;
}

export async function startReinsContender({ model, gguf, maxRounds, home, stopsAtCard }: Setup): Promise<Contender> {
  // The user's keys and addresses reach the model. Their own home and memory stay out of it.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => isUserSetting(name) && !name.startsWith('REINS_')),
  );
  const reins = await startReins({ home: scratchFolder(home), env: env as Record<string, string> });
  if (gguf) await setUpBuiltin(reins, gguf);

  return {
    stop: reins.stop,
    async attempt({ prompt, doneWhen, rejects }, workspace) {
      const session = await createSession(reins, { workspace, maxRounds, ...(!gguf && { model }) });
      const result: Attempt = { answer: '', endedWell: false, rounds: 0, tokens: 0, questions: 0, trace: [] };
      await session.post('/messages', { text: prompt, doneWhen });
      const timer = setTimeout(() => session.post('/cancel'), TIME_LIMIT_MS);
      for await (const event of reins.api.events(session.id)) {
        if (event.seq) result.trace.push(event);
        if ('usage' in event && event.usage) result.tokens += event.usage.input + event.usage.output;
        if (event.type === 'model.replied') {
          result.rounds++;
          if (!event.agentId) result.answer = event.toolCalls.length ? '' : event.text;
        } else if (event.type === 'approval.requested') {
          result.questions++;
          const allowed = APPROVED.includes(event.reason) && !(rejects && JSON.stringify(event.args).includes(rejects));
          if (stopsAtCard) await session.post('/cancel');
          else await session.post(`/approvals/${event.callId}`, { decision: allowed ? 'approve' : 'reject' });
        } else if (event.type === 'input.requested') {
          result.questions++;
          await session.post(`/answers/${event.callId}`, { text: NO_HELP });
        } else if (event.type === 'run.finished') {
          result.endedWell = event.outcome === 'answered' || event.outcome === 'verified';
          break;
        }
      }
      clearTimeout(timer);
      return result;
    },
  };
}

async function setUpBuiltin({ api }: Reins, path: string): Promise<void> {
  let status = await api.call<BuiltinStatus>('POST', '/models/builtin', { path });
  while (status.progress) status = await sleep(500).then(() => api.call('GET', '/models/builtin'));
  if (status.problem) throw new Error(status.problem);
}
