import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { api } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { formatDuration } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { ExternalLink } from '@/components/ui/external-link';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice, Notice } from '@/components/ui/states';
import { toast } from '@/components/ui/toast';
import type { ProviderStatus, TestResult } from '@/lib/model/schemas';
import { messages } from './messages';
import { makeDefault, refreshModels, shortName } from './resources';

interface ConnectionFormProps {
  provider: ProviderStatus;
  /** Makes it the first-run form: one button tests, saves and chooses the model, and only needed fields show. */
  onReady?(model: string): void;
  /** Drawn before the fields. */
  children?: ReactNode;
}

export function ConnectionForm({ provider, onReady, children }: ConnectionFormProps): ReactNode {
  const t = useMessages(messages);
  const addressList = useId();
  const blank = { of: provider.id + provider.baseUrl, apiKey: '', baseUrl: provider.baseUrl, name: '' };
  const [edited, setDraft] = useState(blank);
  // What was typed for one provider is never sent to another.
  const draft = edited.of === blank.of ? edited : blank;
  const [passed, setPassed] = useState<string>();
  const [running, setRunning] = useState<{ step: string; of: string }>();
  const path = `/models/providers/${provider.id}`;
  const connection = { apiKey: draft.apiKey, baseUrl: draft.baseUrl.trim() || provider.addresses[0] };

  const steps = {
    async test(): Promise<string> {
      const result = await api<TestResult>('POST', `${path}/test`, { ...connection, name: draft.name });
      if (!result.ok) throw new Error(result.problem);
      setPassed(t.answered(shortName(result.model), formatDuration(result.ms)));
      return result.model;
    },
    async save(): Promise<void> {
      await api('PUT', path, connection);
      setDraft((now) => ({ ...now, apiKey: '' }));
      if (draft.name.trim()) await makeDefault(`${provider.id}/${draft.name.trim()}`);
      else void refreshModels();
      toast(t.saved(provider.label));
    },
    async use(): Promise<void> {
      const model = await steps.test();
      await api('PUT', path, connection);
      await makeDefault(model);
      onReady?.(model);
    },
    async forget(): Promise<void> {
      await api('DELETE', path);
      await refreshModels();
    },
  };
  const action = useAction(
    (step: keyof typeof steps) => {
      setPassed(undefined);
      setRunning({ step, of: blank.of });
      return steps[step]();
    },
    { inline: true },
  );
  const button = (step: keyof typeof steps): { busy: boolean; disabled: boolean } => ({
    busy: action.pending && running?.step === step,
    disabled: action.pending,
  });
  const field = (name: keyof typeof draft): Parameters<typeof Input>[0] => ({
    value: draft[name],
    onChange({ target }) {
      setPassed(undefined);
      setDraft({ ...draft, [name]: target.value });
    },
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    void action.run(onReady ? 'use' : 'save');
  }

  const hasBeenTried = running?.of === blank.of;
  const error = hasBeenTried ? action.error : undefined;
  const isBrief = onReady && provider.keyPage && !hasBeenTried;
  const hasRegions = !provider.local && provider.addresses.length > 1;
  const keyHint = (
    <>
      {t.keyHint}{' '}
      {provider.keyPage && (
        <ExternalLink href={provider.keyPage} className="text-ink underline">
          {t.getKey}
        </ExternalLink>
      )}
    </>
  );
  return (
    <form onSubmit={submit} aria-label={provider.label} className="flex flex-col gap-3">
      <div className="flex flex-col gap-3 sm:flex-row">
        {children}
        <Field label={provider.keyPage ? t.apiKey : t.optionalKey} hint={keyHint} className="flex-1">
          <Input type="password" placeholder={t.keyKept[provider.key]} {...field('apiKey')} />
        </Field>
      </div>
      {(!isBrief || hasRegions) && (
        <div className="flex flex-col gap-3 sm:flex-row">
          <Field label={t.address} hint={hasRegions ? t.regionHint : undefined} className="flex-2">
            <Input list={addressList} placeholder={provider.addresses[0] ?? 'https://…/v1'} {...field('baseUrl')} />
          </Field>
          <datalist id={addressList}>
            {provider.addresses.map((address) => (
              <option key={address} value={address} />
            ))}
          </datalist>
          <Field label={t.modelName} hint={draft.name && !onReady ? t.becomesDefault : undefined} className="flex-1">
            <Input placeholder={t.firstListed} {...field('name')} />
          </Field>
        </div>
      )}
      <ErrorNotice error={error} />
      {passed && <Notice tone="ok">{passed}</Notice>}
      {onReady ? (
        <Button type="submit" variant="primary" className="self-start" {...button('use')}>
          {t.testAndUse}
        </Button>
      ) : (
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" {...button('save')}>
            {t.save}
          </Button>
          <Button onClick={() => action.run('test')} {...button('test')}>
            {t.test}
          </Button>
          {provider.saved && (
            <Button variant="ghost" className="ml-auto" onClick={() => action.run('forget')} {...button('forget')}>
              {t.forget}
            </Button>
          )}
        </div>
      )}
    </form>
  );
}
