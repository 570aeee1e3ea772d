import { useEffect, useState } from 'react';

/**
 * Code that comes when it is first needed. React holds a `lazy` component back for 300 ms once its fallback has
 * shown, even if it was fetched before, which is too long on the way to a conversation.
 */
interface Deferred<T> {
  loaded?: T;
  load(): Promise<T>;
}

export function deferred<T>(fetchIt: () => Promise<T>): Deferred<T> {
  const code: Deferred<T> = { load: async () => (code.loaded ??= await fetchIt()) };
  return code;
}

/** Starts the load, and gives `undefined` until it is done. A failure is thrown to the nearest boundary. */
export function useLoaded<T>(code: Deferred<T>): T | undefined {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({ value: code.loaded });
  useEffect(() => {
    if (state.value || state.error) return;
    code.load().then(
      (value) => setState({ value }),
      (error: unknown) => setState({ error }),
    );
  }, [code, state]);
  if (state.error) throw state.error;
  return state.value;
}
