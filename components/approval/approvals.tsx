import { ShieldQuestion } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { callWords } from '@/components/chat/call-words';
import { useSession } from '@/components/client/session';
import { useLocale, useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { EventOf } from '@/lib/core/events';
import { awaitsApproval } from '@/lib/core/state';
import { ApprovalCard } from './card';
import { messages } from './messages';
import { useTypingPaused } from './typing';

type Request = EventOf<'approval.requested'>;

/** The oldest call that waits. It leaves only when the log says that it was decided, in this tab or another. */
export function Approvals(): ReactNode {
  const { run } = useSession(({ timeline }) => timeline).state;
  const waiting = [...(run && !run.stopping ? run.open : [])]
    .flatMap((call) => (awaitsApproval(call) && call.request ? [call.request] : []))
    .sort((a, b) => a.seq - b.seq);
  return waiting[0] && <Approval key={waiting[0].seq} request={waiting[0]} count={waiting.length} />;
}

function Approval({ request, count }: { request: Request; count: number }): ReactNode {
  const t = useMessages(messages);
  const { verb, target } = callWords(request.tool, request.args, useLocale());
  const paused = useTypingPaused();
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? paused;
  const review = (
    <Button size="sm" onClick={() => setChosen(true)}>
      {t.review}
    </Button>
  );
  return (
    <>
      {!open && (
        <Notice tone="warn" icon={ShieldQuestion} action={review}>
          <p className="truncate">
            <span className="mr-2 font-medium">{t.waiting(count)}</span>
            {verb} <span className="font-mono text-xs">{target}</span>
          </p>
        </Notice>
      )}
      <ApprovalCard request={request} count={count} open={open} onShrink={() => setChosen(false)} />
    </>
  );
}
