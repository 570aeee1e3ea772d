import { useEffect, useMemo, useState } from 'react';
import { useSession } from '@/components/client/session';
import { moveTo } from './position';

export const SPEEDS = [0.5, 1, 2, 4, 16];
/** A step lasts as long as it really did, but long enough to be seen, and never for a coffee break. */
const SHORTEST_STEP_MS = 300;
const LONGEST_STEP_MS = 1500;

export interface Playback {
  playing: boolean;
  speed: number;
  setSpeed(speed: number): void;
  toggle(): void;
  /** Stops playing, and goes there. */
  seek(seq: number): void;
  stepBy(events: number): void;
}

export function usePlayback(seq: number, last: number): Playback {
  const [wanted, setWanted] = useState(false);
  const [speed, setSpeed] = useState(1);
  const playing = wanted && seq < last;
  useEffect(() => {
    if (!playing) return setWanted(false);
    // Replay has the whole log, in which event `seq` is at `seq - 1`.
    const [now, next] = useSession.getState().log.slice(seq - 1, seq + 1);
    const gap = now && next ? Date.parse(next.at) - Date.parse(now.at) : 0;
    const timer = setTimeout(() => moveTo(seq + 1), Math.min(LONGEST_STEP_MS, Math.max(SHORTEST_STEP_MS, gap)) / speed);
    return () => clearTimeout(timer);
  }, [playing, seq, speed]);
  // The same object from step to step, so that the buttons are not drawn again.
  return useMemo(() => {
    const current = (): number => useSession.getState().replaySeq ?? last;
    function seek(to: number): void {
      setWanted(false);
      moveTo(to);
    }
    function toggle(): void {
      if (current() >= last) moveTo(1);
      setWanted(!playing);
    }
    return { playing, speed, setSpeed, toggle, seek, stepBy: (events) => seek(current() + events) };
  }, [playing, speed, last]);
}
