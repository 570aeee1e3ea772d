// One change at a time in a folder, across steps, agents and sessions, so that undo credits the right one.

import { unlessAborted } from '../core/abort';
import { singleton } from '../core/singleton';
import { isWithin } from '../workspace/paths';

interface Turn {
  workspace: string;
  over: Promise<void>;
}

const lock = singleton('workspace-lock', () => ({ turns: new Set<Turn>(), finished: 0 }));

/** Goes up whenever a change ends, so a caller can tell whether what it read before its turn still holds. */
export const changeCount = (): number => lock().finished;

/** Runs `work` after all that was queued for `workspace`, a folder in it or a folder around it. */
export async function withWorkspace<T>(workspace: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const ahead = [...lock().turns].filter(
    (turn) => isWithin(turn.workspace, workspace) || isWithin(workspace, turn.workspace),
  );
  const { promise: over, resolve: end } = Promise.withResolvers<void>();
  const turn = { workspace, over };
  lock().turns.add(turn);
  try {
    const clear = Promise.all(ahead.map(({ over }) => over));
    await (signal ? unlessAborted(clear, signal) : clear);
    return await work();
  } finally {
    lock().turns.delete(turn);
    lock().finished++;
    end();
  }
}
