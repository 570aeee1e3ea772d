import { lazy, type ReactNode, Suspense } from 'react';
import { useSession } from '@/components/client/session';

const Player = lazy(() => import('./player'));

/** Draws nothing while the page is live. `ReplayButton` starts a replay. */
export function ReplayBar(): ReactNode {
  const seq = useSession(({ replaySeq }) => replaySeq);
  return (
    seq !== null && (
      <Suspense>
        <Player seq={seq} />
      </Suspense>
    )
  );
}
