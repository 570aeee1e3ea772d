import { FileMinus, FilePen, FilePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import type { Changes } from '@/lib/core/result';
import { netChanges } from '@/lib/core/timeline/changes';
import { FileChip } from './file-chip';
import { messages } from './messages';

const ICONS = { created: FilePlus, modified: FilePen, deleted: FileMinus };
const FIRST_SHOWN = 8;

/** The files that a run really changed, as its checkpoints saw them. `children` end the row. */
export function ChangedFiles({ changes, children }: { changes: Changes[]; children?: ReactNode }): ReactNode {
  const t = useMessages(messages);
  const { undone } = useSession(({ timeline }) => timeline);
  const [all, setAll] = useState(false);
  const files = netChanges(changes);
  if (!files.length) return null;
  const hidden = all ? 0 : Math.max(0, files.length - FIRST_SHOWN);
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {files.slice(0, files.length - hidden).map(({ path, change, checkpointId }) => (
        <FileChip
          key={path}
          path={path}
          icon={ICONS[change]}
          label={t.changes[undone.has(checkpointId) ? 'undone' : change]}
          struck={change === (undone.has(checkpointId) ? 'created' : 'deleted')}
        />
      ))}
      {hidden > 0 && (
        <Button variant="ghost" size="sm" onClick={() => setAll(true)}>
          {t.moreFiles(hidden)}
        </Button>
      )}
      {!hidden && changes.some(({ files, total }) => total > files.length) && (
        <span className="text-muted text-xs">{t.andMore}</span>
      )}
      {children}
    </div>
  );
}
