import { type FormEvent, type ReactNode, useId } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/states';
import { messages } from './messages';

interface FormDialogProps {
  title: string;
  description: string;
  /** The main button's words. */
  action: string;
  disabled?: boolean;
  onSubmit(): Promise<void>;
  onClose(): void;
  children?: ReactNode;
}

/** Closes when `onSubmit` succeeds, and shows its error otherwise. */
export function FormDialog({
  title,
  description,
  action,
  disabled,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  const t = useMessages(messages);
  const form = useId();
  const sending = useAction(() => onSubmit().then(onClose), { inline: true });
  function submit(event: FormEvent): void {
    event.preventDefault();
    void sending.run();
  }
  const footer = (
    <>
      <ErrorNotice error={sending.error} className="w-full" />
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button type="submit" form={form} variant="primary" busy={sending.pending} disabled={disabled}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} onClose={onClose} footer={footer}>
      <form id={form} onSubmit={submit} className="flex flex-col gap-4">
        {children}
      </form>
    </Dialog>
  );
}
