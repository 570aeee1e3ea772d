import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import { SettingRow } from '@/components/settings/setting-row';
import { Badge } from '@/components/ui/badge';
import { ErrorNotice, Loading, Notice } from '@/components/ui/states';
import type { ModelGroup, ProviderStatus } from '@/lib/model/schemas';
import { BuiltinModel } from './builtin-model';
import { ConnectionForm } from './connection-form';
import { messages } from './messages';
import { ModelPicker } from './model-picker';
import { ProfileRows } from './profile-rows';
import { makeDefault, RULES, useModelGroups, useModelOverview } from './resources';

const BOX = 'divide-y rounded-lg border bg-raised';

export default function ModelSettings(): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useModelOverview();
  const groups = useModelGroups().data?.groups;
  const choose = useAction(makeDefault);
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
  const { defaultModel, fixedByEnvironment, providers } = data;
  return (
    <>
      <div className={BOX}>
        <SettingRow title={t.defaultModel} hint={fixedByEnvironment ? t.fixedHint : t.defaultHint}>
          <ModelPicker variant="secondary" value={defaultModel} onChange={choose.run} disabled={fixedByEnvironment} />
        </SettingRow>
        {defaultModel !== RULES && <ProfileRows key={defaultModel} model={defaultModel} />}
      </div>
      <section className="flex flex-col gap-2">
        <h2 className="font-medium">{t.providers}</h2>
        <div className={BOX}>
          {providers.map((provider) => (
            <ProviderRow
              key={provider.id}
              provider={provider}
              group={groups?.find((one) => one.provider === provider.id)}
            />
          ))}
        </div>
      </section>
      <div className="rounded-lg border bg-raised p-4">
        <BuiltinModel />
      </div>
    </>
  );
}

function ProviderRow({ provider, group }: { provider: ProviderStatus; group: ModelGroup | undefined }): ReactNode {
  const t = useMessages(messages);
  return (
    <details className="group">
      <summary className="flex list-none items-center gap-2 rounded-lg px-4 py-2.5 [&::-webkit-details-marker]:hidden">
        <ChevronRight className="text-muted group-open:rotate-90" />
        <span className="flex-1 font-medium">{provider.label}</span>
        {group && !group.problem && (
          <span className="text-muted text-xs max-sm:hidden">{t.models(group.models.length)}</span>
        )}
        {group?.problem ? (
          <Badge tone="warn">{t.failing}</Badge>
        ) : (
          (provider.setUp || group) && <Badge>{provider.setUp ? t.status[provider.key] : t.found}</Badge>
        )}
      </summary>
      <div className="flex flex-col gap-3 px-4 pt-1 pb-4">
        {group?.problem && (
          <Notice tone="warn">
            <ServerText text={group.problem} />
          </Notice>
        )}
        <ConnectionForm provider={provider} />
      </div>
    </details>
  );
}
