const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);
const APPLE_SIGNS: Record<string, string> = { Mod: '⌘', Shift: '⇧', Enter: '↵' };
/** What a key that the input method took reports. */
const IME_KEY_CODE = 229;

type Keys = Pick<KeyboardEvent, 'key' | 'metaKey' | 'ctrlKey' | 'shiftKey' | 'altKey'>;

/** Whether `event` is a shortcut such as `Mod+Shift+O`. `Mod` is ⌘ or Ctrl. */
export function isShortcut(event: Keys, shortcut: string): boolean {
  const parts = shortcut.split('+');
  return (
    // Autofill sends key events that have no key.
    event.key?.toLowerCase() === parts.at(-1)?.toLowerCase() &&
    (IS_APPLE ? event.metaKey : event.ctrlKey) === parts.includes('Mod') &&
    event.shiftKey === parts.includes('Shift') &&
    !event.altKey
  );
}

export function shortcutText(shortcut: string): string {
  if (!IS_APPLE) return shortcut.replace('Mod', 'Ctrl');
  return shortcut.replace(/(\w+)\+?/g, (_, key: string) => APPLE_SIGNS[key] ?? key);
}

/** Safari ends composition before it sends the Enter that confirmed it, and only the key code tells. */
export function isImeKey(event: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}
