import { type ReactNode, useState } from 'react';
import { api, useResource } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { formatAgo, formatDuration } from '@/components/i18n/format';
import { SettingRow } from '@/components/settings/setting-row';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import { ErrorNotice, Loading, Notice } from '@/components/ui/states';
import type { CheckUp, ModelDefaults, ModelProfile } from '@/lib/model/schemas';
import { messages } from './messages';

const MIN_WINDOW = 1000;
const PROTOCOLS = ['auto', 'native', 'text'] as const;

/** A model's window and protocol, and the check-up that finds them. */
export function ProfileRows({ model }: { model: string }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const { data, error, reload } = useResource<ModelProfile>(`/models/profile?model=${encodeURIComponent(model)}`);
  const [latest, setLatest] = useState<CheckUp>();
  const change = useAction(async (defaults: ModelDefaults) => {
    if (defaults.window !== undefined && !(Number.isInteger(defaults.window) && defaults.window >= MIN_WINDOW))
      throw new Error(t.badWindow);
    await api('PUT', '/models/profile', { ...data?.defaults, ...defaults, model });
    await reload();
  });
  const check = useAction(async () => {
    setLatest(await api<CheckUp>('POST', '/models/check-up', { model }));
    await reload();
  });
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} className="m-3" /> : <Loading />;

  const checkUp = latest ?? data.checkUp;
  function saveWindow(written: string): void {
    const window = written.trim() ? Number(written.replace(/[,\s]/g, '')) : undefined;
    if (window !== data?.defaults.window) void change.run({ window });
  }
  return (
    <>
      <SettingRow title={t.window} hint={t.windowHint(data.window.toLocaleString(locale))}>
        <div className="w-32">
          <Input
            aria-label={t.window}
            inputMode="numeric"
            placeholder={t.automatic}
            defaultValue={data.defaults.window}
            onBlur={({ target }) => saveWindow(target.value)}
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && saveWindow(currentTarget.value)}
          />
        </div>
      </SettingRow>
      <SettingRow title={t.toolCalls} hint={t.protocolHint[data.protocol]}>
        <Segmented<(typeof PROTOCOLS)[number]>
          label={t.toolCalls}
          value={data.defaults.protocol ?? 'auto'}
          onChange={(protocol) => change.run({ protocol: protocol === 'auto' ? undefined : protocol })}
          options={PROTOCOLS.map((value) => ({ value, label: t.protocols[value] }))}
        />
      </SettingRow>
      <div>
        <SettingRow
          title={t.checkUp}
          hint={`${t.checkUpHint} ${checkUp ? t.checked(formatAgo(checkUp.at, locale)) : ''}`}
        >
          <Button busy={check.pending} onClick={() => check.run()}>
            {t.runCheckUp}
          </Button>
        </SettingRow>
        <div aria-live="polite">{checkUp && !check.pending && <Findings checkUp={checkUp} />}</div>
      </div>
    </>
  );
}

function Findings({ checkUp }: { checkUp: CheckUp }): ReactNode {
  const t = useMessages(messages);
  const { reachable, streams, calls, window, firstTokenMs = 0, tokensPerSecond = 0, problem } = checkUp;
  const findings = reachable
    ? [
        [t.reachable, t.yes],
        [t.streams, streams ? t.yes : t.no],
        [t.toolCalls, calls ? t.calls[calls] : '–'],
        [t.window, window?.toLocaleString('en') ?? t.notStated],
        [t.firstToken, formatDuration(firstTokenMs)],
        [t.speed, t.perSecond(tokensPerSecond)],
      ]
    : [];
  return (
    <div className="flex flex-col gap-3 px-4 pb-4">
      {reachable && (
        <dl className="grid grid-cols-2 gap-3 rounded-md bg-sunken p-3 sm:grid-cols-3">
          {findings.map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className="font-medium tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <ErrorNotice error={problem} />
      {calls === 'none' && <Notice tone="warn">{t.noCalls}</Notice>}
    </div>
  );
}
