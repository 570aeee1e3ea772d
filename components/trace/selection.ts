// The chosen row is in the address, as `?step=SEQ`, so that it can be linked to.
import { useEffect } from 'react';
import { loadUntil, useSession } from '@/components/client/session';
import { showInTrace } from '@/components/shell/columns';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/lib/core/errors';

export const linkTo = (seq: number): string => `${location.origin}${location.pathname}?step=${seq}`;

/** Safari allows a hundred changes of address in ten seconds, which a held arrow key would pass. */
const SETTLE_MS = 150;

export function select(seq: number | null): void {
  useSession.setState({ selection: seq === null ? null : { seq, reveal: 'trace' } });
}

/** Opens the step that the address names, and from then on keeps the address on the chosen one. */
export function useStepLink(): void {
  const seq = useSession(({ selection }) => selection?.seq);
  useEffect(() => {
    const linked = Number(new URLSearchParams(location.search).get('step'));
    if (!Number.isInteger(linked) || linked < 1) return;
    showInTrace(linked);
    loadUntil(linked).catch((error: unknown) => toast(messageOf(error), 'danger'));
  }, []);
  useEffect(() => {
    const { origin, pathname } = location;
    const href = seq ? linkTo(seq) : origin + pathname;
    const write = (): unknown =>
      location.pathname === pathname && location.href !== href && history.replaceState(null, '', href);
    const timer = setTimeout(write, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [seq]);
}
