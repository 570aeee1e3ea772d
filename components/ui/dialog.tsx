import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { messages } from './messages';

export const SCRIM = 'fixed inset-0 z-40 bg-scrim';
export const MODAL =
  'fixed inset-x-3 top-[8dvh] z-40 mx-auto flex max-h-[84dvh] animate-appear flex-col overflow-hidden rounded-xl border border-line-strong/70 bg-raised shadow-float outline-none';

/** Radix returns focus to a dialog's trigger. Ours open from anywhere, so this returns it to wherever it was. */
export function useReturnFocus(): { onOpenAutoFocus(): void; onCloseAutoFocus(event: Event): void } {
  const [before, setBefore] = useState<Element | null>(null);
  return {
    // A button that opens it again may be gone by now, and then the earlier place stands.
    onOpenAutoFocus: () => setBefore(document.activeElement === document.body ? before : document.activeElement),
    onCloseAutoFocus(event) {
      event.preventDefault();
      if (before instanceof HTMLElement && document.activeElement === document.body) before.focus();
    },
  };
}

interface DialogProps {
  open?: boolean;
  onClose(): void;
  title: string;
  description?: ReactNode;
  /** Its buttons, the main one last. */
  footer?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog({ open = true, onClose, title, description, footer, wide, children }: DialogProps): ReactNode {
  const t = useMessages(messages);
  const focus = useReturnFocus();
  return (
    <Radix.Root open={open} onOpenChange={(next) => next || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className={SCRIM} />
        <Radix.Content
          className={clsx(MODAL, wide ? 'max-w-3xl' : 'max-w-lg')}
          {...focus}
          {...(!description && { 'aria-describedby': undefined })}
        >
          <div className="px-5 pt-4 pr-12 pb-3">
            <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
            {description && (
              <Radix.Description className="wrap-anywhere mt-1 text-muted">{description}</Radix.Description>
            )}
          </div>
          {children && (
            <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">{children}</div>
          )}
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-sunken px-5 py-3">{footer}</div>
          )}
          <Radix.Close
            aria-label={t.close}
            className="absolute top-3.5 right-3.5 grid size-7 place-items-center rounded-md text-muted hover:bg-hover"
          >
            <X />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
