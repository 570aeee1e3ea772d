import { ArrowLeft, Download, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useResource } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { baseName } from '@/components/i18n/format';
import { IconButton } from '@/components/ui/button';
import { Segmented } from '@/components/ui/segmented';
import { EmptyState, ErrorNotice, Loading, Notice } from '@/components/ui/states';
import type { FilePreview } from '@/lib/files/shapes';
import { downloadFile, filesPath } from './addresses';
import { type FileHistory, isFuture, keptIn } from './history';
import { messages } from './messages';
import { PreviewBody } from './previews';
import { ChangeBadge } from './tree';

/** Files that can be seen drawn, or as their text. */
const TWO_VIEWS = /\.([ct]sv|jsonl|ndjson|md|markdown|html?|svg|pdf)$/i;

interface FileViewProps {
  path: string;
  history: FileHistory;
  onClose(): void;
}

/** The row that was chosen is now hidden, and would leave the keyboard nowhere. */
function takeLostFocus(button: HTMLButtonElement | null): void {
  if (document.activeElement?.matches('body, [data-path]')) button?.focus({ focusVisible: false } as FocusOptions);
}

export function FileView({ path, history, onClose }: FileViewProps): ReactNode {
  const t = useMessages(messages);
  const [view, setView] = useState<'preview' | 'source'>('preview');
  const [sheet, setSheet] = useState<string>();
  const mark = history.marks.get(path);
  const future = isFuture(history, path);
  const version = { path, before: keptIn(history, path) };
  const source = view === 'source';
  // `at` only makes the address new, so that a file is fetched again once the agent has changed it.
  const address = { ...version, at: mark?.checkpointId };
  const { data, error, reload } = useResource<FilePreview>(
    future ? null : filesPath('/preview', { ...address, sheet, source: String(source) }),
  );
  const save = useAction(() => downloadFile(version));
  const views = (['preview', 'source'] as const).map((value) => ({ value, label: t.views[value] }));
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex items-center gap-1.5 border-b p-2">
        <IconButton ref={takeLostFocus} icon={ArrowLeft} label={t.back} onClick={onClose} />
        <h2 title={path} className="truncate font-medium">
          {baseName(path)}
        </h2>
        <ChangeBadge change={mark?.change} />
        <span className="flex-1" />
        {TWO_VIEWS.test(path) && <Segmented label={t.view} value={view} options={views} onChange={setView} />}
        <IconButton
          icon={Download}
          label={t.download}
          disabled={future}
          busy={save.pending}
          onClick={() => save.run()}
        />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 p-3">
        {version.before && !future && (
          <Notice icon={History}>{mark?.change === 'deleted' ? t.beforeDeletion : t.asItWas}</Notice>
        )}
        {future ? (
          <EmptyState icon={History} title={t.notYet} />
        ) : error ? (
          <ErrorNotice error={error} onRetry={reload} />
        ) : data ? (
          <PreviewBody
            path={path}
            content={filesPath('/content', address)}
            preview={data}
            source={source}
            onSheet={setSheet}
          />
        ) : (
          <Loading />
        )}
      </div>
    </div>
  );
}
