import { type ReactNode, useId, useState } from 'react';
import { api, refresh } from '@/components/client/api';
import { navigate, useOpenSessionId } from '@/components/client/navigation';
import { useAction } from '@/components/client/use-action';
import { clearDraft } from '@/components/composer/draft';
import { useMessages } from '@/components/i18n';
import { messages as shellMessages } from '@/components/shell/messages';
import { closeOverlay } from '@/components/shell/overlay';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { messages as uiMessages } from '@/components/ui/messages';
import { ErrorNotice } from '@/components/ui/states';
import { messages } from './messages';

interface SessionProps {
  id: string;
  title: string;
}

export function RenameDialog({ id, title }: SessionProps): ReactNode {
  const t = useMessages(messages);
  const ui = useMessages(uiMessages);
  const form = useId();
  const [typed, setTyped] = useState(title);
  const rename = useAction(
    async () => {
      await api('PATCH', `/sessions/${id}`, { title: typed.trim() });
      await refresh('/sessions?');
      closeOverlay();
    },
    { inline: true },
  );
  const footer = (
    <>
      <Button onClick={closeOverlay}>{ui.cancel}</Button>
      <Button type="submit" form={form} variant="primary" disabled={!typed.trim()} busy={rename.pending}>
        {t.save}
      </Button>
    </>
  );
  return (
    <Dialog title={t.renameTitle} onClose={closeOverlay} footer={footer}>
      <form id={form} action={() => void rename.run()}>
        <Field label={t.title} error={rename.error}>
          <Input value={typed} onChange={({ target }) => setTyped(target.value)} />
        </Field>
      </form>
    </Dialog>
  );
}

export function DeleteDialog({ id, title }: SessionProps): ReactNode {
  const t = useMessages(messages);
  const ui = useMessages(uiMessages);
  const shell = useMessages(shellMessages);
  const open = useOpenSessionId() === id;
  const [forget, setForget] = useState(false);
  const remove = useAction(
    async () => {
      await api('DELETE', `/sessions/${id}${forget ? '?forget=true' : ''}`);
      if (open) navigate('/');
      clearDraft(id);
      await Promise.all([refresh('/sessions?'), refresh('/memory')]);
      closeOverlay();
    },
    { inline: true },
  );
  const footer = (
    <>
      <Button onClick={closeOverlay}>{ui.cancel}</Button>
      <Button variant="danger" busy={remove.pending} onClick={() => remove.run()}>
        {shell.remove}
      </Button>
    </>
  );
  return (
    <Dialog title={t.deleteTitle} description={t.deleteWarning(title)} onClose={closeOverlay} footer={footer}>
      <Checkbox checked={forget} onChange={setForget}>
        {t.forget}
        <span className="block text-muted text-xs">{t.forgetHint}</span>
      </Checkbox>
      <ErrorNotice error={remove.error} />
    </Dialog>
  );
}
