import { type ReactNode, useEffect, useMemo } from 'react';
import { refresh } from '@/components/client/api';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import type { StoredEvent } from '@/lib/core/events';
import { ItemText } from './item-text';
import { messages } from './messages';
import { memoryOfLatestRun } from './recalled';
import { Hint, Rows, Section } from './section';
import StoredMemory from './stored-memory';

/** Memory is written just after the event that causes it, and a burst of events needs only one look. */
const SETTLE_MS = 300;
const TEACHING = new Set<StoredEvent['type']>([
  'approval.resolved',
  'input.answered',
  'run.finished',
  'run.rated',
  'files.undone',
]);

const changesMemory = (event: StoredEvent): boolean =>
  TEACHING.has(event.type) || (event.type === 'tool.finished' && event.tool === 'remember');

export default function MemoryTab(): ReactNode {
  const t = useMessages(messages);
  const session = useSession(({ id }) => id);
  const workspace = useSession(({ summary }) => summary.settings.workspace);
  const changedAt = useSession(({ log }) => log.findLast(changesMemory)?.seq);
  useEffect(() => {
    if (!changedAt) return;
    const timer = setTimeout(() => refresh('/memory'), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [changedAt]);
  return (
    <div className="flex flex-col gap-5 p-3">
      <h2 className="sr-only">{t.title}</h2>
      <ThisRun />
      <StoredMemory key={session} place={{ session, workspace }} />
    </div>
  );
}

/** Read from the log, so it follows the replay slider and stays true after an item is forgotten. */
function ThisRun(): ReactNode {
  const t = useMessages(messages);
  const events = useSession((session) => session.events);
  const { recalled, spared } = useMemo(() => memoryOfLatestRun(events), [events]);
  if (!events.some(({ type }) => type === 'run.started')) return null;
  return (
    <Section title={t.thisRun} aside={spared > 0 && <Badge>{t.spared(spared)}</Badge>}>
      {!recalled.length && !spared && <Hint>{t.nothingRecalled}</Hint>}
      {recalled.length > 0 && (
        <Rows>
          {recalled.map((item) => (
            <li key={item.id} className="flex items-start gap-2">
              <Badge>{t.kind[item.kind]}</Badge>
              <div className="min-w-0 flex-1">
                <ItemText {...item} />
              </div>
            </li>
          ))}
        </Rows>
      )}
    </Section>
  );
}
