import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { api, useResource } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { formatBytes } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import type { BuiltinRequest, BuiltinStatus, Progress } from '@/lib/model/builtin/shapes';
import { builtinMessages } from './builtin-messages';
import { refreshModels } from './resources';

const PATH = '/models/builtin';
const POLL_MS = 500;

/** Offers to download a model, or to take a file, and follows its setup. */
export function BuiltinModel({ onReady }: { onReady?(model: string): void }): ReactNode {
  const t = useMessages(builtinMessages);
  const { data, reload } = useResource<BuiltinStatus>(PATH);
  const [picked, setPicked] = useState<string>();
  const [path, setPath] = useState('');
  const [following, setFollowing] = useState(false);
  const start = useAction((request: BuiltinRequest) => api('POST', PATH, request).then(reload), { inline: true });
  const remove = useAction((query: string) => api('DELETE', PATH + query).then(refreshModels));

  const busy = !!data?.progress;
  const settle = useEffectEvent(() => {
    setFollowing(busy);
    if (busy || !following || !data?.ready) return;
    void refreshModels();
    onReady?.(data.ready);
  });
  const poll = useEffectEvent(reload);
  useEffect(() => {
    settle();
    const timer = busy ? setInterval(() => poll(), POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [busy]);

  if (!data) return null;
  const choices = data.choices.filter(({ name }) => !data.installed.some((model) => model.name === name));
  const choice = choices.find(({ name }) => name === picked) ?? choices[0];
  const kept = [
    ...data.installed.map((model) => ({ ...model, label: model.name })),
    ...data.unfinished.map((name) => ({ name, label: t.unfinished(name), downloaded: true })),
  ];
  const problem = start.error ?? data.problem;
  return (
    <div className="flex flex-col gap-2">
      <div>
        <div className="font-medium">{t.title}</div>
        <div className="text-muted text-xs">{data.choices.length ? t.hint : t.tooLittleMemory}</div>
      </div>
      {kept.map(({ name, label, downloaded }) => (
        <div key={name} className="flex items-center justify-between gap-2">
          <span className="truncate">{label}</span>
          <Button variant="ghost" onClick={() => remove.run(`?name=${encodeURIComponent(name)}`)}>
            {t.remove(downloaded)}
          </Button>
        </div>
      ))}
      {data.progress ? (
        <SetupProgress progress={data.progress} onCancel={() => remove.run('')} />
      ) : (
        <>
          {choice && (
            <div className="flex flex-wrap gap-2">
              <Select
                aria-label={t.which}
                className="w-44"
                value={choice.name}
                onChange={setPicked}
                options={choices.map(({ name }) => ({ value: name, label: name }))}
              />
              <Button disabled={start.pending} onClick={() => start.run({ choice: choice.name })}>
                {t.download(formatBytes(choice.bytes))}
              </Button>
            </div>
          )}
          <details>
            <summary className="w-fit rounded text-muted text-xs">{t.ownFile}</summary>
            <form
              className="flex items-end gap-2 pt-2"
              onSubmit={(event) => {
                event.preventDefault();
                void start.run({ path });
              }}
            >
              <Field label={t.path} className="min-w-0 flex-1">
                <Input required spellCheck={false} value={path} onChange={(event) => setPath(event.target.value)} />
              </Field>
              <Button type="submit" disabled={start.pending}>
                {t.use}
              </Button>
            </form>
          </details>
          <ErrorNotice error={problem} />
        </>
      )}
    </div>
  );
}

function SetupProgress({
  progress: { stage, bytes, total },
  onCancel,
}: {
  progress: Progress;
  onCancel(): void;
}): ReactNode {
  const t = useMessages(builtinMessages);
  return (
    <div className="flex items-center gap-3">
      <label className="flex min-w-0 flex-1 flex-col gap-1 text-muted text-xs">
        <span className="flex justify-between gap-2">
          {t.stages[stage]}
          <span className="tabular-nums">{total ? `${formatBytes(bytes ?? 0)} / ${formatBytes(total)}` : ''}</span>
        </span>
        <progress className="h-1.5 w-full" value={bytes} max={total} />
      </label>
      <Button onClick={onCancel}>{t.cancel}</Button>
    </div>
  );
}
