import { useState } from 'react';
import { toast } from '@/components/ui/toast';
import { messageOf } from '@/lib/core/errors';

export interface Action<Args extends unknown[]> {
  /** Never throws. Resolves to whether it worked. */
  run(...args: Args): Promise<boolean>;
  pending: boolean;
  error: string | undefined;
}

/** Tracks something that a button starts. A failure is shown as a toast, unless the caller shows `error` `inline`. */
export function useAction<Args extends unknown[]>(
  act: (...args: Args) => unknown,
  { inline = false }: { inline?: boolean } = {},
): Action<Args> {
  const [state, setState] = useState<{ pending: boolean; error?: string }>({ pending: false });
  async function run(...args: Args): Promise<boolean> {
    setState({ pending: true });
    try {
      await act(...args);
      setState({ pending: false });
      return true;
    } catch (error) {
      setState({ pending: false, error: messageOf(error) });
      if (!inline) toast(messageOf(error), 'danger');
      return false;
    }
  }
  return { run, pending: state.pending, error: state.error };
}

/** The same, where nothing waits on it. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    toast(messageOf(error), 'danger');
  }
}
