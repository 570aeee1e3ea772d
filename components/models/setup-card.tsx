import { type ReactNode, useId, useState } from 'react';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Field, Select } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import { BuiltinModel } from './builtin-model';
import { ConnectionForm } from './connection-form';
import { messages } from './messages';
import { makeDefault, shortName, useModelGroups, useModelOverview } from './resources';

/** For someone with no model yet: offers what was found, and takes a key. */
export function ModelSetupCard({ onReady }: { onReady(model: string): void }): ReactNode {
  const t = useMessages(messages);
  const title = useId();
  const [providerId, setProviderId] = useState(useLocale() === 'zh' ? 'qwen' : 'anthropic');
  const { data, error, reload } = useModelOverview();
  const groups = useModelGroups().data?.groups ?? [];
  const provider = data?.providers.find(({ id }) => id === providerId);
  const choose = useAction(async (model: string) => {
    await makeDefault(model);
    onReady(model);
  });

  return (
    <section aria-labelledby={title} className="flex flex-col gap-3 rounded-lg border bg-raised p-4 text-left">
      <div>
        <h2 id={title} className="font-medium">
          {t.connect}
        </h2>
        <p className="text-muted">{t.untilThen}</p>
      </div>
      {groups.map(
        ({ provider, label, local, problem, models: [model] }) =>
          model &&
          !problem && (
            <div
              key={provider}
              className="flex flex-wrap items-center justify-between gap-2 rounded-md bg-sunken px-3 py-2"
            >
              <div>
                <div className="font-medium">{label}</div>
                <div className="text-muted text-xs">{local ? t.foundLocally : t.foundKey}</div>
              </div>
              <Button disabled={choose.pending} className="max-w-full" onClick={() => choose.run(model)}>
                <span className="truncate">{t.use(shortName(model))}</span>
              </Button>
            </div>
          ),
      )}
      <ErrorNotice error={error} onRetry={reload} />
      {data && provider && (
        <ConnectionForm provider={provider} onReady={onReady}>
          <Field label={t.provider} className="sm:w-44">
            <Select
              value={providerId}
              onChange={setProviderId}
              options={data.providers.map(({ id, label }) => ({ value: id, label }))}
            />
          </Field>
        </ConnectionForm>
      )}
      <div className="border-t pt-3">
        <BuiltinModel onReady={onReady} />
      </div>
    </section>
  );
}
