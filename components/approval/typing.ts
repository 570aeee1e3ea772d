import { useEffect, useState } from 'react';

/** Longer than the gap between two words. */
const PAUSE_MS = 1000;

let typedAt = -Infinity;
let composing = false;

function noteTyping({ target, type }: Event): void {
  if (!(target instanceof Element) || target.closest('[role=alertdialog]')) return;
  if (type !== 'input') composing = type === 'compositionstart';
  if (target.matches('textarea, input')) typedAt = performance.now();
}

for (const type of ['input', 'compositionstart', 'compositionend']) addEventListener(type, noteTyping, true);

const typing = (): boolean => composing || performance.now() - typedAt < PAUSE_MS;

/** False from mounting until typing first pauses, so that no key meant for another field can land on a card. */
export function useTypingPaused(): boolean {
  const [paused, setPaused] = useState(() => !typing());
  useEffect(() => {
    if (paused) return;
    const timer = setInterval(() => setPaused(!typing()), PAUSE_MS / 10);
    return () => clearInterval(timer);
  }, [paused]);
  return paused;
}
