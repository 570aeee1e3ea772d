import { Paperclip, Upload, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useMessages } from '@/components/i18n';
import { baseName } from '@/components/i18n/format';
import { IconButton } from '@/components/ui/button';
import { type Attachment, attachFiles, detach, useAttachments } from './attachments';
import { iconOf } from './icons';
import { messages } from './messages';

interface DraftProps {
  draftKey: string;
}

/** Picks files. While it is on the page, files can also be dropped or pasted anywhere. */
export function AttachButton({ draftKey }: DraftProps): ReactNode {
  const t = useMessages(messages);
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useDropAndPaste(draftKey);
  return (
    <>
      <IconButton size="sm" icon={Paperclip} label={t.attach} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          attachFiles(draftKey, target.files ?? []);
          target.value = '';
        }}
      />
      {dragging &&
        createPortal(
          <div className="fixed inset-3 z-50 grid place-content-center justify-items-center gap-1 rounded-2xl border-2 border-accent border-dashed bg-canvas/90 p-6 text-center *:pointer-events-none">
            <Upload className="mb-2 size-6 text-accent" />
            <p className="font-medium text-base">{t.drop}</p>
            <p className="text-muted">{t.dropHint}</p>
          </div>,
          document.body,
        )}
    </>
  );
}

/** Whether files are being dragged over the window. */
function useDropAndPaste(draftKey: string): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const hasFiles = ({ dataTransfer }: DragEvent): boolean => Boolean(dataTransfer?.types.includes('Files'));
    function over(event: DragEvent): void {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setDragging(true);
    }
    function drop(event: DragEvent): void {
      setDragging(false);
      if (!hasFiles(event)) return;
      event.preventDefault();
      attachFiles(draftKey, event.dataTransfer?.files ?? []);
    }
    function paste(event: ClipboardEvent): void {
      const { files, types } = event.clipboardData ?? new DataTransfer();
      // Cells copied from Excel, or words from Word, come with a picture of themselves. The text is what was meant.
      if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
      event.preventDefault();
      attachFiles(draftKey, files);
    }
    addEventListener('dragover', over, { signal });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setDragging(false), { signal });
    addEventListener('drop', drop, { signal });
    addEventListener('paste', paste, { signal });
    return () => listening.abort();
  }, [draftKey]);
  return dragging;
}

export function AttachmentList({ draftKey }: DraftProps): ReactNode {
  const t = useMessages(messages);
  const attached = useAttachments(({ all }) => all).filter((one) => one.draftKey === draftKey);
  if (attached.length === 0) return null;
  return (
    <ul aria-label={t.attachments} className="flex max-h-28 flex-wrap gap-1.5 overflow-y-auto px-3 pt-3">
      {attached.map((attachment) => (
        <Chip key={attachment.key} attachment={attachment} />
      ))}
    </ul>
  );
}

function Chip({ attachment }: { attachment: Attachment }): ReactNode {
  const t = useMessages(messages);
  const name = baseName(attachment.path ?? attachment.name);
  const Icon = iconOf(name);
  const percent = attachment.progress === undefined ? undefined : Math.round(attachment.progress * 100);
  return (
    <li className="relative flex h-8 max-w-64 items-center gap-1.5 overflow-hidden rounded-lg border bg-sunken pl-2 text-xs">
      <Icon className="size-3.5 text-muted" />
      <span className="truncate">{name}</span>
      {percent !== undefined && (
        <span
          role="progressbar"
          aria-label={t.uploading(name)}
          aria-valuenow={percent}
          className="text-muted tabular-nums"
        >
          {percent}%
          <span className="absolute bottom-0 left-0 h-0.5 bg-accent" style={{ width: `${percent}%` }} />
        </span>
      )}
      <IconButton size="sm" icon={X} label={t.remove(name)} onClick={() => detach(attachment)} />
    </li>
  );
}
