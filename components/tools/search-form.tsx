import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Field, Input } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import type { SearchSummary } from '@/lib/web/settings';
import { ServiceForm } from './service-form';
import { messages } from './service-messages';

const PROVIDERS = [
  { value: 'tavily', label: 'Tavily' },
  { value: 'searxng', label: 'SearXNG' },
] as const;

export function SearchForm({ saved }: { saved?: SearchSummary }): ReactNode {
  const t = useMessages(messages);
  const [provider, setProvider] = useState(saved?.provider ?? 'tavily');
  const [url, setUrl] = useState(saved?.provider === 'searxng' ? saved.url : '');
  const [key, setKey] = useState('');
  const tavily = saved?.provider === 'tavily' ? saved : undefined;
  const settings = provider === 'tavily' ? { provider, key, url: tavily?.url } : { provider, url: url.trim() };
  return (
    <ServiceForm
      path="/services/search"
      settings={settings}
      forgettable={!!saved && !saved.fromEnvironment}
      works={t.searchWorks}
      onSaved={() => setKey('')}
    >
      <Segmented<SearchSummary['provider']>
        label={t.service}
        value={provider}
        options={PROVIDERS}
        onChange={setProvider}
      />
      {provider === 'tavily' ? (
        <Field label={t.key}>
          <Input
            type="password"
            required={!tavily}
            placeholder={tavily ? t.kept : 'tvly-…'}
            value={key}
            onChange={(event) => setKey(event.target.value)}
          />
        </Field>
      ) : (
        <Field label={t.address} hint={t.addressHint}>
          <Input
            type="url"
            required
            placeholder="http://localhost:8080"
            value={url}
            onChange={(event) => setUrl(event.target.value)}
          />
        </Field>
      )}
    </ServiceForm>
  );
}
