import { ChevronDown, Cpu } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { Loading } from '@/components/ui/states';
import { messages } from './messages';
import { RULES, shortName } from './resources';

const ModelList = lazy(() => import('./model-list'));

interface ModelPickerProps {
  value: string;
  onChange(model: string): void;
  variant?: 'ghost' | 'secondary';
  disabled?: boolean;
}

export function ModelPicker({ value, onChange, variant = 'ghost', disabled }: ModelPickerProps): ReactNode {
  const t = useMessages(messages);
  const [open, setOpen] = useState(false);
  const name = value === RULES ? t.rules : shortName(value);
  const trigger = (
    <Button
      variant={variant}
      size={variant === 'ghost' ? 'sm' : 'md'}
      icon={Cpu}
      disabled={disabled}
      aria-label={t.modelIs(name)}
      title={value}
      className="min-w-0 max-w-60 max-sm:px-1 max-sm:*:first:hidden"
    >
      <span className="truncate">{name}</span>
      <ChevronDown className="size-3" />
    </Button>
  );
  return (
    <Popover
      trigger={trigger}
      label={t.model}
      open={open}
      onOpenChange={setOpen}
      align="end"
      className="flex w-88 flex-col"
    >
      <Suspense fallback={<Loading />}>
        <ModelList
          value={value}
          onChoose={(model) => model !== value && onChange(model)}
          onClose={() => setOpen(false)}
        />
      </Suspense>
    </Popover>
  );
}
