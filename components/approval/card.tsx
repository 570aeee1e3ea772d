import clsx from 'clsx';
import { Minimize2, Pencil } from 'lucide-react';
import { AlertDialog } from 'radix-ui';
import { type KeyboardEvent, lazy, type ReactNode, useEffect, useRef, useState } from 'react';
import { callWords } from '@/components/chat/call-words';
import { isImeKey, isShortcut, shortcutText } from '@/components/client/keys';
import { postToSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { ProposedChecks } from '@/components/tools/views';
import { ArgumentsForm } from '@/components/ui/arguments-form';
import { Badge } from '@/components/ui/badge';
import { Boundary } from '@/components/ui/boundary';
import { Button, IconButton } from '@/components/ui/button';
import { MODAL, SCRIM, useReturnFocus } from '@/components/ui/dialog';
import { Textarea } from '@/components/ui/field';
import { ScrollBox } from '@/components/ui/scroll-box';
import { ErrorNotice } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import type { Decision } from '@/lib/core/approval';
import type { EventOf } from '@/lib/core/events';
import { sameJson } from '@/lib/core/json';
import type { Preview } from '@/lib/core/preview';
import { Intent, Reach } from './consequences';
import { messages } from './messages';
import { PreviewView } from './preview-view';
import { REASONS } from './reasons';
import { Remember, type Remembered } from './remember';

const PlanEditor = lazy(async () => ({ default: (await import('@/components/plan/plan-editor')).PlanEditor }));

const APPROVE_KEYS = 'Mod+Enter';
/** A card takes no answer at first, so that a double click on one cannot decide the next. */
const ARMING_MS = 400;

interface CardProps {
  request: EventOf<'approval.requested'>;
  /** How many wait, this one included. */
  count: number;
  /** It stays mounted while shrunk, to keep its note and edits. */
  open: boolean;
  onShrink(): void;
}

export function ApprovalCard({ request, count, open, onShrink }: CardProps): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const { preview, reason } = request;
  const { icon: Icon, verb } = callWords(request.tool, request.args, locale);
  const form = useRef<HTMLFormElement>(null);
  const focus = useReturnFocus();
  const armed = useArmed(open);
  const [editing, setEditing] = useState(false);
  const [args, setArgs] = useState(request.args);
  const [note, setNote] = useState('');
  const [remembered, setRemembered] = useState<Remembered>();
  const [sent, setSent] = useState<Decision>();
  const edited = !sameJson(args, request.args);
  // A rule is made from the call as proposed, which an edit no longer is.
  const rule = editing ? undefined : remembered;

  const send = useAction(
    (decision: Decision) =>
      postToSession(`/approvals/${request.callId}`, {
        decision,
        requestSeq: request.seq,
        feedback: note.trim() || undefined,
        args: decision === 'approve' && edited ? args : undefined,
        ...rule,
      }),
    { inline: true },
  );
  async function decide(decision: Decision): Promise<void> {
    if (!armed || sent || (decision === 'approve' && !form.current?.reportValidity())) return;
    setSent(decision);
    if (!(await send.run(decision))) setSent(undefined);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!isShortcut(event, APPROVE_KEYS) || isImeKey(event.nativeEvent)) return;
    event.preventDefault();
    if (!event.repeat) void decide('approve');
  }
  /** A Tab and a space, typed blind, would otherwise press the button. */
  function refusePlainKeys(event: KeyboardEvent): void {
    if (!isShortcut(event, 'Enter') && !isShortcut(event, ' ')) return;
    event.preventDefault();
    if (event.type === 'keydown') toast(t.approveByKeys(shortcutText(APPROVE_KEYS)));
  }
  const answer = (decision: Decision) => ({
    'aria-disabled': !armed || !!sent,
    busy: sent === decision,
    onClick: () => decide(decision),
  });

  return (
    <AlertDialog.Root open={open} onOpenChange={onShrink}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className={SCRIM} />
        <AlertDialog.Content
          className={clsx(MODAL, preview.kind === 'plan' || preview.kind === 'diff' ? 'max-w-3xl' : 'max-w-xl')}
          onKeyDown={onKeyDown}
          onEscapeKeyDown={(event) => isImeKey(event) && event.preventDefault()}
          onCloseAutoFocus={focus.onCloseAutoFocus}
          onOpenAutoFocus={(event) => {
            focus.onOpenAutoFocus();
            event.preventDefault();
            (event.currentTarget as HTMLElement).focus();
          }}
        >
          <div className="flex items-start gap-3 px-5 pt-4 pb-3">
            <span className="mt-1 grid size-9 shrink-0 place-items-center rounded-lg bg-warn-soft text-warn max-sm:hidden">
              <Icon />
            </span>
            <div className="min-w-0 flex-1">
              <AlertDialog.Title className="wrap-anywhere font-semibold text-base">
                {titleOf(preview, verb, t)}
              </AlertDialog.Title>
              <AlertDialog.Description className={REASONS[reason].grave ? 'font-medium text-warn' : 'text-muted'}>
                {REASONS[reason][locale]}
              </AlertDialog.Description>
            </div>
            {count > 1 && <Badge className="mt-1">{t.position(count)}</Badge>}
            <IconButton
              size="sm"
              icon={Minimize2}
              label={t.shrink}
              shortcut="Esc"
              className="-mr-1.5"
              onClick={onShrink}
            />
          </div>
          <ScrollBox className="min-h-0">
            <form
              ref={form}
              onSubmit={(event) => event.preventDefault()}
              className="flex flex-col gap-3 px-5 pt-1 pb-4"
            >
              {editing ? (
                <>
                  <ArgumentsForm schema={request.parameters} value={args} onChange={setArgs} />
                  <p className="text-muted text-xs">{t.editHint}</p>
                </>
              ) : (
                <>
                  {preview.kind === 'plan' ? (
                    <Boundary>
                      <PlanEditor args={args} risks={preview.risks} onChange={setArgs} />
                    </Boundary>
                  ) : request.tool === 'propose_checks' ? (
                    <Boundary>
                      {preview.kind === 'command' && <PreviewView preview={preview} args={args} />}
                      <ProposedChecks args={args} />
                    </Boundary>
                  ) : (
                    <PreviewView preview={preview} args={args} />
                  )}
                  <Reach request={request} />
                  <Intent request={request} />
                  <Remember request={request} value={remembered} onChange={setRemembered} />
                </>
              )}
              <Textarea
                rows={1}
                aria-label={t.note}
                placeholder={t.notePrompt}
                value={note}
                onChange={({ target }) => setNote(target.value)}
              />
            </form>
          </ScrollBox>
          <ErrorNotice error={send.error} className="mx-5 mb-3" />
          <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-sunken px-5 py-3">
            {preview.kind !== 'plan' && (
              <Button
                variant="ghost"
                icon={editing ? undefined : Pencil}
                className="mr-auto -ml-2"
                onClick={() => {
                  setArgs(request.args);
                  setEditing(!editing);
                }}
              >
                {editing ? t.discard : t.edit}
              </Button>
            )}
            <Button {...answer('reject')}>{rule ? t.rejectAlways : t.reject}</Button>
            <Button
              variant="primary"
              aria-keyshortcuts="Control+Enter Meta+Enter"
              onKeyDown={refusePlainKeys}
              onKeyUp={refusePlainKeys}
              {...answer('approve')}
            >
              {edited ? t.approveEdited : rule ? t.approveAlways : t.approve}
              <span aria-hidden className="font-normal text-xs opacity-75 pointer-coarse:hidden max-sm:hidden">
                {shortcutText(APPROVE_KEYS)}
              </span>
            </Button>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

function titleOf(preview: Preview, verb: string, t: typeof messages.en): string {
  if (preview.kind === 'arguments') return t.allow(verb);
  if (preview.kind !== 'files') return t.titles[preview.kind];
  return preview.action === 'delete' ? t.delete(preview.total) : t.titles[preview.action];
}

function useArmed(open: boolean): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    if (!open) return;
    const timer = setTimeout(setArmed, ARMING_MS, true);
    return () => clearTimeout(timer);
  }, [open]);
  return armed;
}
