import { ArrowUp, Folder, House } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Input } from '@/components/ui/field';
import { messages as uiMessages } from '@/components/ui/messages';
import { ErrorNotice, Loading } from '@/components/ui/states';
import type { FolderListing } from '@/lib/workspace/browse';
import { messages } from './messages';

interface FolderPickerProps {
  start?: string;
  onPick(path: string): void;
  onClose(): void;
}

/** Browses the server's folders, since a browser's own picker never tells a page a path. */
export function FolderPicker({ start = '~', onPick, onClose }: FolderPickerProps): ReactNode {
  const t = useMessages(messages);
  const ui = useMessages(uiMessages);
  const [path, setPath] = useState(start);
  const [typed, setTyped] = useState<string>();
  const [hidden, setHidden] = useState(false);
  const query = new URLSearchParams({ path, hidden: String(hidden) });
  const { data, error, loading } = useResource<FolderListing>(`/folders?${query}`, { keepPrevious: true });
  const settled = data && !error && !loading && typed === undefined;

  function go(next: string): void {
    setPath(next);
    setTyped(undefined);
  }
  function pick(): void {
    if (data) onPick(data.path);
    onClose();
  }
  const footer = (
    <>
      <span className="mr-auto">
        <Checkbox checked={hidden} onChange={setHidden}>
          {t.showHidden}
        </Checkbox>
      </span>
      <Button onClick={onClose}>{ui.cancel}</Button>
      <Button variant="primary" disabled={!settled || !data.usable} onClick={pick}>
        {t.use}
      </Button>
    </>
  );
  return (
    <Dialog title={t.pickerTitle} description={t.pickerHint} onClose={onClose} footer={footer}>
      <form action={() => go(typed ?? path)} className="flex gap-1">
        <Input
          aria-label={t.path}
          className="font-mono text-xs!"
          value={typed ?? (error ? path : (data?.path ?? ''))}
          onChange={({ target }) => setTyped(target.value)}
        />
        {typed !== undefined && <Button type="submit">{t.go}</Button>}
        <IconButton icon={ArrowUp} label={t.up} disabled={!data?.parent} onClick={() => go(data?.parent ?? path)} />
        <IconButton icon={House} label={t.home} onClick={() => go('~')} />
      </form>
      <div className="flex h-64 flex-col overflow-y-auto rounded-lg border p-1">
        <ErrorNotice error={error} />
        {!data && !error && <Loading />}
        {data && !error && (
          <>
            <ul aria-label={t.folders}>
              {data.folders.map(({ name, path }) => (
                <li key={path}>
                  <button
                    type="button"
                    onClick={() => go(path)}
                    className="flex h-8 w-full items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-hover"
                  >
                    <Folder className="text-muted" />
                    <span className="truncate">{name}</span>
                  </button>
                </li>
              ))}
            </ul>
            {!data.folders.length && <p className="m-auto text-muted">{t.noFolders}</p>}
            {data.more && <p className="p-2 text-muted text-xs">{t.moreFolders}</p>}
          </>
        )}
      </div>
      {data && !error && !data.usable && <p className="-mt-2 text-muted text-xs">{t.tooWide}</p>}
    </Dialog>
  );
}
