import { ArrowUp, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { ChecksControl } from '@/components/checks/checks-control';
import type { Outgoing } from '@/components/client/session-actions';
import { useAction } from '@/components/client/use-action';
import { AttachButton, AttachmentList } from '@/components/files/uploads';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/states';
import { ModeMenu } from './controls';
import { editDraft, NEW_SESSION, restoreDraft, useDraft } from './draft';
import { MessageBox } from './message-box';
import { messages } from './messages';

interface ComposerProps {
  /** A session's id, or `NEW_SESSION`. */
  draftKey: string;
  prompt: keyof typeof messages.en.prompts;
  /** If it throws, the message goes back in the box. */
  onSend(message: Outgoing): Promise<unknown>;
  /** Given while a run is live. */
  onStop?(): void;
  /** Sits beside the send button. */
  children?: ReactNode;
}

export function Composer({ draftKey, prompt, onSend, onStop, children }: ComposerProps): ReactNode {
  const t = useMessages(messages);
  const draft = useDraft(draftKey);
  const { text, mode, doneWhen } = draft;
  const starting = draftKey === NEW_SESSION;
  const send = useAction(
    async () => {
      editDraft(draftKey, { text: '', doneWhen: [] });
      await onSend({ text, mode, doneWhen }).catch((error: unknown) => {
        restoreDraft(draftKey, draft);
        throw error;
      });
    },
    { inline: true },
  );
  const ready = !!text.trim() && !(starting && send.pending);
  return (
    <>
      <ErrorNotice error={send.error} />
      <div className="relative rounded-2xl border border-line-strong bg-raised shadow-card has-[textarea:focus]:border-muted">
        <AttachmentList draftKey={draftKey} />
        <MessageBox
          draftKey={draftKey}
          text={text}
          tall={starting}
          placeholder={t.prompts[prompt]}
          onText={(text) => editDraft(draftKey, { text })}
          onEnter={() => ready && send.run()}
          onEscape={onStop}
        />
        <div className="flex flex-wrap items-center gap-0.5 p-2">
          <AttachButton draftKey={draftKey} />
          {!onStop && <ModeMenu value={mode} onChange={(mode) => editDraft(draftKey, { mode })} />}
          <ChecksControl value={doneWhen} onChange={(doneWhen) => editDraft(draftKey, { doneWhen })} />
          <div className="ml-auto flex min-w-0 flex-1 basis-24 items-center justify-end gap-1">
            {children}
            {onStop && (
              <IconButton
                variant={ready ? 'secondary' : 'primary'}
                icon={Square}
                label={t.stop}
                shortcut="Esc"
                className="rounded-full! *:size-3 *:fill-current"
                onClick={onStop}
              />
            )}
            {(ready || !onStop) && (
              <IconButton
                variant="primary"
                icon={ArrowUp}
                label={prompt === 'running' ? t.steer : t.send}
                shortcut="Enter"
                disabled={!ready}
                busy={starting && send.pending}
                className="rounded-full!"
                onClick={() => send.run()}
              />
            )}
          </div>
        </div>
      </div>
    </>
  );
}
