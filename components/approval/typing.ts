import { useEffect, useState } from 'react';

/** Longer than the gap between two words. */
const PAUSE_MS = 1000;

let typedAt = -Infinity;
/** The field in which an input method is open, which counts as typing however long it takes. */
let composingIn: Element | undefined;

function noteTyping({ target, type }: Event): void {
  if (!(target instanceof Element) || target.closest('[role=alertdialog]')) return;
  if (type !== 'input') composingIn = type === 'compositionstart' ? target : undefined;
  if (target.matches('textarea, input')) typedAt = performance.now();
}

for (const type of ['input', 'compositionstart', 'compositionend']) addEventListener(type, noteTyping, true);

const typing = (): boolean => composingIn === document.activeElement || performance.now() - typedAt < PAUSE_MS;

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
