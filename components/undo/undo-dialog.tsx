import { type ReactNode, useId } from 'react';
import useSWR from 'swr';
import { postToSession, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ScrollBox } from '@/components/ui/scroll-box';
import { ErrorNotice, Loading, Notice } from '@/components/ui/states';
import { VisibleText } from '@/components/ui/visible-text';
import { netChanges } from '@/lib/core/timeline/changes';
import { messages } from './messages';
import { changesOf, type Undone, type UndoTarget } from './target';

/** A command can change many thousands. */
const PATHS_SHOWN = 200;

export function UndoDialog({ target, onClose }: { target: UndoTarget; onClose(): void }): ReactNode {
  const t = useMessages(messages);
  // Keyed by this opening, so that an older preview is never shown. It is made again on a return from another window.
  const preview = useSWR<Undone, Error>(useId(), () => postToSession<Undone>('/undo', { ...target, preview: true }), {
    shouldRetryOnError: false,
  });
  const undo = useAction(() => postToSession('/undo', target).then(onClose), { inline: true });
  const { restored = [], conflicts = [] } = preview.data ?? {};
  const effects = new Map(
    netChanges(changesOf(useSession.getState(), target)).map(({ path, change }) => [path, t.effects[change]]),
  );
  const footer = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      {restored.length > 0 && (
        <Button variant="primary" busy={undo.pending} onClick={() => undo.run()}>
          {t.confirm(restored.length)}
        </Button>
      )}
    </>
  );
  const title = t.titles['runId' in target ? 'run' : 'callId' in target ? 'call' : 'undo'];
  return (
    <Dialog title={title} description={t.about} footer={footer} onClose={onClose}>
      {preview.isLoading && <Loading />}
      <Paths title={t.restored(restored.length)} paths={restored} notes={effects} />
      <Paths title={t.conflicts(conflicts.length)} paths={conflicts} />
      {conflicts.length > 0 && <Notice tone="warn">{t.whyConflicts}</Notice>}
      {preview.data && !restored.length && !conflicts.length && <Notice>{t.nothing}</Notice>}
      <ErrorNotice error={undo.error ?? preview.error} />
    </Dialog>
  );
}

function Paths({ title, paths, notes }: { title: string; paths: string[]; notes?: Map<string, string> }): ReactNode {
  const t = useMessages(messages);
  if (!paths.length) return null;
  return (
    <div>
      <h3 className="mb-1.5 font-medium">{title}</h3>
      <ScrollBox className="max-h-48 rounded-lg border">
        <ul aria-label={title} className="divide-y text-xs">
          {paths.slice(0, PATHS_SHOWN).map((path) => (
            <li key={path} className="flex justify-between gap-3 px-3 py-1.5">
              <span className="wrap-anywhere font-mono">
                <VisibleText text={path} />
              </span>
              <span className="shrink-0 text-muted">{notes?.get(path)}</span>
            </li>
          ))}
          {paths.length > PATHS_SHOWN && (
            <li className="px-3 py-1.5 text-muted">{t.more(paths.length - PATHS_SHOWN)}</li>
          )}
        </ul>
      </ScrollBox>
    </div>
  );
}
