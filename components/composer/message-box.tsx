import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isImeKey } from '@/components/client/keys';
import { useMentions } from '@/components/files/mentions';
import { useMessages } from '@/components/i18n';
import { useCommands } from '@/components/shell/commands';
import { messages } from './messages';
import { type Suggestion, SuggestionList } from './suggestions';

interface MessageBoxProps {
  draftKey: string;
  text: string;
  placeholder: string;
  tall?: boolean;
  onText(text: string): void;
  onEnter(): void;
  onEscape?(): void;
}

/** The text box of the composer, with its keys and its suggestions. */
export function MessageBox({
  draftKey,
  text,
  placeholder,
  tall,
  onText,
  onEnter,
  onEscape,
}: MessageBoxProps): ReactNode {
  const t = useMessages(messages);
  const listId = useId();
  const composing = useRef(false);
  const [index, setIndex] = useState(0);
  const [dismissed, setDismissed] = useState(false);
  const commands = useCommandSuggestions(text, () => onText(''));
  const box = useRef<HTMLTextAreaElement>(undefined);
  const [caret, setCaret] = useState(0);
  const mentions = useMentions(draftKey, text, caret, (start, path) => {
    flushSync(() => onText(text.slice(0, start) + path + text.slice(caret)));
    box.current?.setSelectionRange(start + path.length, start + path.length);
    setCaret(start + path.length);
  });
  const suggestions = dismissed ? [] : [...commands, ...mentions];
  const active = Math.min(index, suggestions.length - 1);

  function actionOf({ key, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    if (shiftKey || altKey) return undefined;
    if (!suggestions.length) return key === 'Enter' ? onEnter : key === 'Escape' ? onEscape : undefined;
    if (key === 'Enter' || key === 'Tab') return suggestions[active]?.choose;
    if (key === 'Escape') return () => setDismissed(true);
    if (key !== 'ArrowDown' && key !== 'ArrowUp') return undefined;
    return () => setIndex((active + (key === 'ArrowDown' ? 1 : -1) + suggestions.length) % suggestions.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = composing.current || isImeKey(event.nativeEvent) ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    // An Esc that is held down after shrinking a card must not go on to stop the run.
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  }

  return (
    <>
      {suggestions.length > 0 && <SuggestionList id={listId} suggestions={suggestions} active={active} />}
      <textarea
        ref={focusAtEnd}
        aria-label={t.message}
        aria-autocomplete="list"
        aria-controls={suggestions.length ? listId : undefined}
        aria-activedescendant={suggestions.length ? `${listId}-${active}` : undefined}
        rows={tall ? 3 : 1}
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => {
          onText(target.value);
          box.current = target;
          setCaret(target.selectionStart);
          setIndex(0);
          setDismissed(false);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onKeyDown={onKeyDown}
        onBlur={() => setDismissed(true)}
        onCompositionStart={() => (composing.current = true)}
        onCompositionEnd={() => (composing.current = false)}
        className={`field-sizing-content block max-h-[35dvh] w-full resize-none px-4 pt-3 pb-1 text-base outline-none ${tall ? 'min-h-20' : ''}`}
      />
    </>
  );
}

/** On a touch screen, focus would raise the keyboard over the conversation. */
function focusAtEnd(box: HTMLTextAreaElement | null): void {
  if (!box || matchMedia('(pointer: coarse)').matches || document.querySelector('[role$=dialog]')) return;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/** Only a lone `/word` is a command, so a message may still begin with a path. */
function useCommandSuggestions(text: string, clear: () => void): Suggestion[] {
  const typed = text.match(/^\/([a-z-]*)$/i)?.[1]?.toLowerCase();
  return useCommands()
    .filter(({ name }) => typed !== undefined && name.startsWith(typed))
    .map(({ name, title, icon, run }) => ({
      label: `/${name}`,
      hint: title,
      icon,
      choose() {
        clear();
        run();
      },
    }));
}
