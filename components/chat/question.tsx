import clsx from 'clsx';
import { CornerDownRight, Hand, History, MessageCircleQuestion } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { postToSession, useSession } from '@/components/client/session';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Markdown } from '@/components/ui/markdown';
import type { EventOf } from '@/lib/core/events';
import { awaitsAnswer } from '@/lib/core/state';
import type { RowOf } from '@/lib/core/timeline/rows';
import { messages } from './messages';

const CHOICE = 'h-auto! min-h-8 whitespace-normal! wrap-anywhere py-1 text-left font-normal';

export function Question({ step: { call }, event }: Pick<RowOf<'question'>, 'step' | 'event'>): ReactNode {
  const t = useMessages(messages);
  const live = useSession(({ replaySeq }) => replaySeq === null);
  const waiting = awaitsAnswer(call);
  const Icon = event.manual ? Hand : MessageCircleQuestion;
  return (
    <div className={clsx('my-2 flex flex-col gap-2 rounded-xl border bg-raised p-4', waiting && 'border-waiting')}>
      <p className={clsx('flex items-center gap-1.5 font-medium text-xs', waiting ? 'text-warn' : 'text-muted')}>
        <Icon className="size-3.5" />
        {event.manual ? t.manual : t.question}
      </p>
      <Markdown text={event.question} className="text-base" />
      {waiting && live && <AnswerForm event={event} />}
      {!waiting && (
        <p className="wrap-anywhere flex gap-2 whitespace-pre-wrap">
          <CornerDownRight className="mt-0.5 text-muted" />
          {call.answer === undefined ? t.unanswered : call.answer || t.done}
        </p>
      )}
    </div>
  );
}

function AnswerForm({ event }: { event: EventOf<'input.requested'> }): ReactNode {
  const t = useMessages(messages);
  const { callId, options = [], earlierAnswer, manual } = event;
  const [typed, setTyped] = useState('');
  const answer = useAction((text: string) => postToSession(`/answers/${callId}`, { text }));
  const field = manual ? t.manualNote : t.answer;
  return (
    <>
      <div className="mt-1 flex flex-wrap gap-1.5 empty:hidden">
        {earlierAnswer && !manual && (
          <Button icon={History} className={CHOICE} disabled={answer.pending} onClick={() => answer.run(earlierAnswer)}>
            {t.lastTime(earlierAnswer)}
          </Button>
        )}
        {[...new Set(options)]
          .filter((option) => option !== earlierAnswer)
          .map((option) => (
            <Button key={option} className={CHOICE} disabled={answer.pending} onClick={() => answer.run(option)}>
              {option}
            </Button>
          ))}
      </div>
      <form action={() => void answer.run(typed.trim() || t.done)} className="flex gap-2">
        <Input aria-label={field} placeholder={field} value={typed} onChange={({ target }) => setTyped(target.value)} />
        <Button type="submit" variant="primary" busy={answer.pending} disabled={!manual && !typed.trim()}>
          {manual ? t.markDone : t.sendAnswer}
        </Button>
      </form>
    </>
  );
}
