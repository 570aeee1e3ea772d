import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import { TONES, type Tone } from './badge';
import { Button } from './button';
import { messages } from './messages';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  ok: CircleCheck,
  warn: TriangleAlert,
  danger: CircleAlert,
};

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-xs flex-col items-center gap-1 px-4 py-10 text-center">
      {Icon && <Icon className="mb-2 size-5 text-muted" />}
      <p className="font-medium">{title}</p>
      {children && <p className="wrap-anywhere text-muted">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

export function Spinner({ className }: { className?: string }): ReactNode {
  // The compositor can turn a span by itself. Turning the SVG would wake the main thread in every frame.
  return (
    <span className="inline-flex shrink-0 animate-spin">
      <LoaderCircle className={className} />
    </span>
  );
}

export function Loading(): ReactNode {
  const t = useMessages(messages);
  return (
    <p role="status" className="m-auto flex items-center justify-center gap-2 p-6 text-muted">
      <Spinner />
      {t.loading}
    </p>
  );
}

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({
  tone = 'neutral',
  icon: Icon = ICONS[tone],
  action,
  className,
  children,
}: NoticeProps): ReactNode {
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={clsx('flex items-start gap-2 rounded-lg px-3 py-2 text-sm', TONES[tone], className)}
    >
      <Icon className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1 text-ink">{children}</div>
      {action && <div className="-my-1 -mr-1.5 flex shrink-0 gap-1">{action}</div>}
    </div>
  );
}

/** Draws nothing without an error. */
export function ErrorNotice({
  error,
  onRetry,
  className,
}: {
  error: Error | string | undefined;
  onRetry?(): unknown;
  className?: string;
}): ReactNode {
  const t = useMessages(messages);
  if (!error) return null;
  const retry = onRetry && (
    <Button size="sm" onClick={() => onRetry()}>
      {t.retry}
    </Button>
  );
  return (
    <Notice tone="danger" action={retry} className={className}>
      <ServerText text={typeof error === 'string' ? error : error.message} />
    </Notice>
  );
}
