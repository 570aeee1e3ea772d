import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import type { Tone } from './badge';
import { IconButton } from './button';
import { messages } from './messages';
import { Notice } from './states';

const SHOWN_MS = 4000;

const useToast = create<{ text?: string; tone?: Tone }>(() => ({}));
const dismiss = (): void => useToast.setState({ text: undefined });
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says what just happened. An error stays until it is dismissed or replaced. */
export function toast(text: string, tone: Tone = 'neutral'): void {
  clearTimeout(timer);
  useToast.setState({ text, tone });
  if (tone !== 'danger') timer = setTimeout(dismiss, SHOWN_MS);
}

export function Toaster(): ReactNode {
  const t = useMessages(messages);
  const { text, tone } = useToast();
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-3 top-3 z-60 flex justify-center">
      {text && (
        <Notice
          tone={tone}
          className="pointer-events-auto max-w-lg animate-appear border shadow-float"
          action={<IconButton size="sm" icon={X} label={t.close} onClick={dismiss} />}
        >
          {tone === 'danger' ? <ServerText text={text} /> : text}
        </Notice>
      )}
    </div>
  );
}
