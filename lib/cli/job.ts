// One run in a new session, as `reins run` and `reins tool` make it.
import { messageOf } from '../core/errors';
import type { EventOf, StoredEvent } from '../core/events';
import { type ApiClient, ApiError } from '../http/client';
import { type Job, UsageError } from './arguments';
import { describeProgress } from './describe';
import { type Response, respond } from './questions';
import type { Terminal } from './terminal';

/** Gives whether the run ended as `answered` or `verified`. */
export async function runJob(api: ApiClient, job: Job, terminal: Terminal): Promise<boolean> {
  const id = await begin(api, job).catch((error: unknown) => {
    throw error instanceof ApiError && [400, 404, 413].includes(error.status) ? usageError(job, error) : error;
  });
  const report = reporter(job, terminal);
  for await (const event of follow(api, id, terminal)) {
    report(event);
    if (event.type === 'run.finished') return event.outcome === 'answered' || event.outcome === 'verified';
  }
  throw new Error(`The server stopped in mid-run. Start Reins, and open /s/${id} to resume.`);
}

/** That a single call is sent as a plan is nothing to the person who typed it. */
function usageError({ prints }: Job, { message }: ApiError): UsageError {
  return new UsageError(prints === 'result' ? message.replace(/^plan: Step "\w+": /, '') : message);
}

async function begin(api: ApiClient, job: Job): Promise<string> {
  const { recipe } = job;
  const filled =
    recipe &&
    (await api.call<Job['message']>('POST', `/recipes/${encodeURIComponent(recipe.name)}/message`, {
      inputs: recipe.inputs,
    }));
  const doneWhen = [...(filled?.doneWhen ?? []), ...(job.message.doneWhen ?? [])];
  const message = { ...(filled ?? job.message), ...(doneWhen.length > 0 && { doneWhen }) };
  const { id } = await api.call<{ id: string }>('POST', '/sessions', job.settings);
  try {
    await api.call('POST', `/sessions/${id}/messages`, message);
  } catch (error) {
    if (error instanceof ApiError) await api.call('DELETE', `/sessions/${id}`);
    throw error;
  }
  return id;
}

/** The session's stored events. Its questions are put one at a time, and dropped once settled in the page. */
async function* follow(api: ApiClient, id: string, terminal: Terminal): AsyncGenerator<StoredEvent> {
  const post = ({ path, body }: Response): Promise<unknown> =>
    api.call('POST', `/sessions/${id}${path}`, body).catch((error: unknown) => {
      // A 409 says that the page got there first.
      if (!(error instanceof ApiError && error.status === 409)) terminal.tell(messageOf(error));
    });
  const open = new Map<string, AbortController>();
  let asking = Promise.resolve();
  let hasModel = true;
  const unlisten = terminal.onInterrupt(() => post({ path: '/cancel' }));
  try {
    for await (const event of api.events(id)) {
      if (event.seq === undefined) {
        if (event.type === 'storage.failed') throw new ApiError(507, event.message);
        continue;
      }
      yield event;
      if (event.type === 'plan.started') hasModel = false;
      if ('callId' in event && event.callId) open.get(event.callId)?.abort();
      if (event.type !== 'approval.requested' && event.type !== 'input.requested') continue;
      const question = new AbortController();
      const { signal } = question;
      open.set(event.callId, question);
      asking = asking.then(async () => {
        if (signal.aborted) return;
        const response = await respond(event, terminal, { signal, hasModel });
        if (!signal.aborted) await post(response);
      });
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') throw error;
  } finally {
    unlisten();
    for (const question of open.values()) question.abort();
  }
}

function reporter({ prints }: Job, { print, tell }: Terminal): (event: StoredEvent) => void {
  if (prints === 'events') return (event) => print(JSON.stringify(event));
  if (prints === 'result') return (event) => event.type === 'tool.finished' && print(JSON.stringify(event.result));
  let lastReply: EventOf<'model.replied'> | undefined;
  return (event) => {
    if (event.type === 'model.replied' && !event.agentId) lastReply = event;
    if (event.type === 'run.finished' && lastReply?.text) print(lastReply.text);
    const progress = describeProgress(event);
    if (progress) tell(progress);
  };
}
