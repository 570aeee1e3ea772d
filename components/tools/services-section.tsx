import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { api, refresh, useResource } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { ErrorNotice, Loading } from '@/components/ui/states';
import type { MailSummary } from '@/lib/mail/settings';
import type { SearchSummary } from '@/lib/web/settings';
import { Group } from './group';
import { MailForm } from './mail-form';
import { SearchForm } from './search-form';
import { messages } from './service-messages';

interface Services {
  search?: SearchSummary;
  mail?: MailSummary;
  hosts: string[];
}

export default function ServicesSection(): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useResource<Services>('/services');
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
  const { search, mail, hosts } = data;
  const state = (set: unknown, label = t.on): ReactNode => (
    <Badge tone={set ? 'ok' : 'neutral'}>{set ? label : t.off}</Badge>
  );
  return (
    <>
      <Group
        title={t.search}
        hint={t.searchHint}
        action={state(search, search?.fromEnvironment ? t.fromEnvironment : t.on)}
      >
        <SearchForm saved={search} />
      </Group>
      <Group title={t.mail} hint={t.mailHint} action={state(mail)}>
        <MailForm saved={mail} />
      </Group>
      <Group title={t.hosts} hint={t.hostsHint}>
        <PrivateHosts hosts={hosts} />
      </Group>
    </>
  );
}

function PrivateHosts({ hosts }: { hosts: string[] }): ReactNode {
  const t = useMessages(messages);
  const [typed, setTyped] = useState('');
  const save = useAction(
    (hosts: string[]) => api('PUT', '/services/hosts', { hosts }).then(() => refresh('/services')),
    { inline: true },
  );
  async function add(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await save.run([...hosts, typed])) setTyped('');
  }
  return (
    <>
      {hosts.map((host) => (
        <div key={host} className="flex items-center justify-between gap-2 py-1.5 pr-3 pl-4">
          <code className="wrap-anywhere font-mono text-xs">{host}</code>
          <IconButton
            size="sm"
            icon={X}
            label={t.revoke(host)}
            onClick={() => save.run(hosts.filter((other) => other !== host))}
          />
        </div>
      ))}
      <form className="flex flex-col gap-3 p-4" onSubmit={add}>
        <div className="flex gap-2">
          <Input
            required
            aria-label={t.newHost}
            placeholder="wiki.lan:8080"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit">{t.allow}</Button>
        </div>
        <ErrorNotice error={save.error} />
      </form>
    </>
  );
}
