import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { IconButton } from './button';
import { messages } from './messages';

const CONFIRM_MS = 1500;

export function CopyButton({ text, className }: { text: string; className?: string }): ReactNode {
  const t = useMessages(messages);
  const [copied, setCopied] = useState(false);
  const copy = useAction(async () => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRM_MS);
  });
  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={copied ? t.copied : t.copy}
      className={className}
      onClick={() => copy.run()}
    />
  );
}
