import { RequestError } from '../core/errors';
import { MAIN } from '../core/state';
import { promptOf } from '../core/transcript';
import { promptAsSent } from '../model';
import { readEvents } from '../store/events';
import { requireSession } from '../store/sessions';
import { foldEvents } from './log';

/** What the model was sent for the reply `seq`, rebuilt from the events that it saw. */
export async function promptFor(sessionId: string, seq: number): Promise<ReturnType<typeof promptAsSent>> {
  await requireSession(sessionId);
  const events = Number.isSafeInteger(seq) ? await readEvents(sessionId, { before: seq + 1 }) : [];
  const reply = events[seq - 1];
  const transcript =
    reply?.type === 'model.replied'
      ? foldEvents(events.slice(0, reply.sawSeq || 1)).transcripts.get(reply.agentId ?? MAIN)
      : undefined;
  if (!transcript?.epoch) throw new RequestError('not_found', `Event ${seq} is not a model’s reply.`);
  return promptAsSent(promptOf(transcript), transcript.epoch.protocol);
}
