import { type ReactNode, useState } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Field, Textarea } from '@/components/ui/field';
import { messages as uiMessages } from '@/components/ui/messages';
import { ErrorNotice } from '@/components/ui/states';
import type { EventOf } from '@/lib/core/events';
import { messages } from './messages';
import { changedSince, resendInFork } from './resend';

export function ResendDialog({ message, onClose }: { message: EventOf<'user.message'>; onClose(): void }): ReactNode {
  const t = useMessages(messages);
  const ui = useMessages(uiMessages);
  const [text, setText] = useState(message.text);
  const [restore, setRestore] = useState(false);
  const send = useAction(() => resendInFork(message, text, restore), { inline: true });
  const footer = (
    <>
      <Button onClick={onClose}>{ui.cancel}</Button>
      <Button variant="primary" disabled={!text.trim()} busy={send.pending} onClick={() => send.run()}>
        {t.sendFork}
      </Button>
    </>
  );
  return (
    <Dialog title={t.forkTitle} description={t.forkHint} onClose={onClose} footer={footer}>
      <Field label={t.forkText}>
        <Textarea className="min-h-24" value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
      {changedSince(message) && (
        <Checkbox checked={restore} onChange={setRestore}>
          {t.restore}
          <span className="block text-muted text-xs">{t.restoreHint}</span>
        </Checkbox>
      )}
      <ErrorNotice error={send.error} />
    </Dialog>
  );
}
