import { setReplay, useSession } from '@/components/client/session';

/** Shows the session as it was after event `seq`. An open inspector comes along. */
export function moveTo(seq: number): void {
  const { log, selection } = useSession.getState();
  const within = Math.max(1, Math.min(log.at(-1)?.seq ?? 1, seq));
  setReplay(within);
  if (selection) useSession.setState({ selection: { seq: within, reveal: 'trace' } });
}
