import { Paperclip, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { ScrollBox } from '@/components/ui/scroll-box';
import type { EventOf } from '@/lib/core/events';
import { FileChip } from './file-chip';
import { messages } from './messages';
import { ResendDialog } from './resend-dialog';

/** A longer message scrolls in its bubble. */
const LONG = { characters: 1200, lines: 14 };
const BUBBLE = 'wrap-anywhere whitespace-pre-wrap rounded-2xl bg-hover px-3.5 py-2 text-base';

export function UserMessage({ event }: { event: EventOf<'user.message'> }): ReactNode {
  const t = useMessages(messages);
  const [editing, setEditing] = useState(false);
  const { text, attachments, steering } = event;
  const long = text.length > LONG.characters || text.split('\n').length > LONG.lines;
  return (
    <div className="group flex flex-col items-end gap-1 pt-4 pb-2">
      <span className="sr-only">{t.you}</span>
      {attachments && (
        <div className="flex max-w-[85%] flex-wrap justify-end gap-1.5">
          {attachments.map(({ path }) => (
            <FileChip key={path} path={path} icon={Paperclip} />
          ))}
        </div>
      )}
      <div className="flex max-w-full items-end gap-1">
        <div className="mb-1.5 flex shrink-0 opacity-0 pointer-coarse:opacity-100 focus-within:opacity-100 group-hover:opacity-100">
          <CopyButton text={text} />
          {!steering && <IconButton size="sm" icon={Pencil} label={t.edit} onClick={() => setEditing(true)} />}
        </div>
        {long ? <ScrollBox className={`${BUBBLE} max-h-80`}>{text}</ScrollBox> : <p className={BUBBLE}>{text}</p>}
      </div>
      {steering && <p className="pr-1 text-muted text-xs">{t.steering}</p>}
      {editing && <ResendDialog message={event} onClose={() => setEditing(false)} />}
    </div>
  );
}
