import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { request } from '@/components/client/api';
import { openSession } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { messageOf } from '@/lib/core/errors';
import { messages } from './messages';

export function ImportButton(): ReactNode {
  const t = useMessages(messages);
  const picker = useRef<HTMLInputElement>(null);
  const load = useAction(async (file: File) => {
    const init = { method: 'POST', body: file, headers: { 'content-type': 'application/json' } };
    const response = await request('/sessions/import', init).catch((error: unknown) => {
      throw new Error(t.notImported(file.name, messageOf(error)));
    });
    const { id }: { id: string } = await response.json();
    openSession(id);
  });
  return (
    <>
      <IconButton icon={Upload} label={t.import} busy={load.pending} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          if (target.files?.[0]) void load.run(target.files[0]);
          // Picking the same file again must count as a change.
          target.value = '';
        }}
      />
    </>
  );
}
