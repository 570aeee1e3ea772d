import { Command } from 'cmdk';
import { Check, KeyRound, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { navigate } from '@/components/client/navigation';
import { useMessages } from '@/components/i18n';
import { ErrorNotice, Spinner } from '@/components/ui/states';
import { messages } from './messages';
import { RULES, shortName, useModelGroups, useModelOverview } from './resources';

/** OpenRouter lists hundreds, which would bury every provider after it. */
const SHOWN_PER_PROVIDER = 12;
const ITEM = 'flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2.5 py-1 aria-selected:bg-hover';
const GROUP = '*:first:px-2.5 *:first:pt-2 *:first:pb-1 *:first:text-muted *:first:text-xs';
const NOTE = 'px-2.5 py-1 text-muted text-xs';

interface ModelListProps {
  value: string;
  onChoose(model: string): void;
  onClose(): void;
}

export default function ModelList({ value, onChoose, onClose }: ModelListProps): ReactNode {
  const t = useMessages(messages);
  const [query, setQuery] = useState('');
  const { data, error, loading, reload } = useModelGroups();
  const overview = useModelOverview();
  const overviewSettled = overview.data || overview.error;
  const providers = overview.data?.providers ?? [];
  const groups = data?.groups ?? [];
  const typed = query.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));

  // A name with no provider is offered at each one that is set up.
  const hasProvider = providers.some(({ id }) => typed.startsWith(`${id}/`));
  const unlisted = (hasProvider ? [typed] : groups.map(({ provider }) => `${provider}/${typed}`)).filter(
    (model) =>
      overviewSettled && /^\S+$/.test(shortName(model)) && !groups.some(({ models }) => models.includes(model)),
  );

  const item = (model: string, label: ReactNode): ReactNode => (
    <Command.Item
      key={model}
      value={model}
      className={ITEM}
      onSelect={() => {
        onClose();
        onChoose(model);
      }}
    >
      <span className="wrap-anywhere min-w-0 flex-1">{label}</span>
      {model === value && <Check />}
    </Command.Item>
  );

  return (
    <Command
      label={t.search}
      shouldFilter={false}
      vimBindings={false}
      loop
      defaultValue={value}
      className="flex min-h-0 flex-col"
    >
      <div className="flex items-center gap-2 border-b px-3">
        {loading ? <Spinner className="text-muted" /> : <Search className="text-muted" />}
        <Command.Input
          autoFocus
          value={query}
          onValueChange={setQuery}
          placeholder={t.search}
          className="h-10 min-w-0 flex-1 outline-none"
        />
      </div>
      <ErrorNotice error={error} onRetry={reload} className="m-1.5" />
      <Command.List label={t.model} className="max-h-80 scroll-py-2 overflow-y-auto p-1.5">
        {groups.map(({ provider, label, models, problem }) => {
          const found = models.filter(matches).toSorted((a, b) => Number(b === value) - Number(a === value));
          const note = problem
            ? t.cannotList
            : found.length > SHOWN_PER_PROVIDER && t.more(found.length - SHOWN_PER_PROVIDER);
          if (!found.length && (typed || !problem)) return null;
          return (
            <Command.Group key={provider} heading={label} className={GROUP}>
              {found.slice(0, SHOWN_PER_PROVIDER).map((model) => item(model, shortName(model)))}
              {note && (
                <Command.Item disabled value={`note ${provider}`} className={NOTE}>
                  {note}
                </Command.Item>
              )}
            </Command.Group>
          );
        })}
        {matches(`${RULES} ${t.rules}`) &&
          item(
            RULES,
            <>
              {t.rules}
              <span className="block text-muted text-xs">{t.rulesHint}</span>
            </>,
          )}
        {unlisted.length > 0 && (
          <Command.Group heading={t.asTyped} className={GROUP}>
            {unlisted.map((model) => item(model, t.use(model)))}
          </Command.Group>
        )}
        {/* Shown sooner, it would be the only row, and so take the Enter that was meant for a model. */}
        {(data || error) && overviewSettled && (
          <Command.Item
            value="settings"
            className={`${ITEM} text-muted`}
            onSelect={() => {
              onClose();
              navigate('/settings/models');
            }}
          >
            <KeyRound />
            {t.manage}
          </Command.Item>
        )}
      </Command.List>
    </Command>
  );
}
