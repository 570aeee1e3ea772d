import type { ReactNode } from 'react';
import { useLive, useSession } from '@/components/client/session';
import { useMessages } from '@/components/i18n';
import { Markdown } from '@/components/ui/markdown';
import { Spinner } from '@/components/ui/states';
import { MAIN } from '@/lib/core/state';
import { messages } from './messages';
import { REPLY_TEXT } from './reply';
import { Thinking } from './steps';

/** The reply that is arriving, and a sign of life. Only this is redrawn by a delta. */
export function LiveTail(): ReactNode {
  const t = useMessages(messages);
  const draft = useLive(({ drafts }) => drafts[MAIN]);
  const { timeline, status } = useSession();
  const { run } = timeline.state;
  // It stays under the text, since a long call may follow that, and calls do not stream.
  const working = status === 'running' && (!draft || !!draft.text) && !run?.open.size;
  return (
    <>
      {draft?.reasoning && <Thinking id={`${run?.id}.${run?.rounds}`} text={draft.reasoning} live={!draft.text} />}
      {draft?.text && <Markdown text={draft.text} streaming className={REPLY_TEXT} />}
      {/* Its line is kept between rounds, so that the conversation does not jump. */}
      <p className="flex h-7 items-center gap-2 text-muted">
        {(working || run?.stopping) && (
          <>
            <Spinner className="size-3.5" />
            {run?.stopping ? t.stopping : t.working}
          </>
        )}
      </p>
    </>
  );
}
