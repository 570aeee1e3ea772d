import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName } from '@/components/i18n/format';
import { showFile } from '@/components/shell/columns';

interface FileChipProps {
  path: string;
  icon: LucideIcon;
  /** What happened to it. */
  label?: string;
  struck?: boolean;
}

/** Opens the file in the side panel. */
export function FileChip({ path, icon: Icon, label, struck }: FileChipProps): ReactNode {
  return (
    <button
      type="button"
      title={path}
      onClick={() => showFile(path)}
      className="inline-flex h-7 max-w-60 items-center gap-1.5 rounded-md border bg-raised px-2 text-xs hover:bg-hover"
    >
      <Icon className="size-3.5 text-muted" />
      <span className={clsx('truncate', struck && 'text-muted line-through')}>{baseName(path)}</span>
      {label && <span className="shrink-0 text-muted">{label}</span>}
    </button>
  );
}
