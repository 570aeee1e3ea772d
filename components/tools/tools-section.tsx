import { type ReactNode, useState } from 'react';
import { useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { baseName } from '@/components/i18n/format';
import { SettingRow } from '@/components/settings/setting-row';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { Input } from '@/components/ui/field';
import { ErrorNotice, Loading } from '@/components/ui/states';
import type { ModuleSummary, Overview, Problem } from '@/lib/tools/overview-schema';
import { Group } from './group';
import { messages } from './messages';
import { ErrorText, ModuleRow } from './module-row';
import { AddServer } from './server-actions';

/** Servers start and files are saved while the page is open. */
const POLL_MS = 1500;
const EXAMPLE = `export default ({ tool, z }) =>
  tool({
    name: 'word_count',
    description: 'Count the words in a text',
    risk: 'read',
    input: z.object({ text: z.string() }),
    run: ({ text }) => ({ words: text.match(/\\S+/g)?.length ?? 0 }),
  });`;

export default function ToolsSection(): ReactNode {
  const t = useMessages(messages);
  const { data, error, reload } = useResource<Overview>('/tools', { pollMs: POLL_MS });
  const [filter, setFilter] = useState('');
  if (!data) return error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />;
  const wanted = filter.trim().toLowerCase();
  return (
    <>
      <p className="-mt-3 text-muted">{t.intro}</p>
      <Input
        type="search"
        aria-label={t.filter}
        placeholder={t.filter}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      {wanted ? <Matches modules={data.modules} wanted={wanted} /> : <Everything {...data} />}
    </>
  );
}

function Matches({ modules, wanted }: { modules: ModuleSummary[]; wanted: string }): ReactNode {
  const t = useMessages(messages);
  const rows = modules.flatMap((module) => {
    const matches = module.tools.filter(({ name, description }) =>
      `${module.name} ${name} ${description}`.toLowerCase().includes(wanted),
    );
    return matches.length > 0 ? <ModuleRow key={module.id} module={module} matches={matches} /> : [];
  });
  return (
    <div className="divide-y rounded-lg border bg-raised">{rows.length > 0 ? rows : <None>{t.noMatch}</None>}</div>
  );
}

function Everything({ modules, skills, paths, problems }: Overview): ReactNode {
  const t = useMessages(messages);
  const rowsOf = (source: ModuleSummary['source'], failed: Problem[] = []): ReactNode[] => [
    ...modules
      .filter((module) => module.source === source)
      .map((module) => <ModuleRow key={module.id} module={module} />),
    ...failed.map((problem) => <Failed key={problem.path} name={baseName(problem.path)} error={problem.error} />),
  ];
  const servers = rowsOf('mcp', problems.mcp);
  const own = rowsOf('user', problems.tools);
  return (
    <>
      <Group title={t.servers} hint={t.serversHint} path={paths.mcp} action={<AddServer />}>
        {servers.length > 0 ? servers : <None>{t.noServers}</None>}
      </Group>
      <Group title={t.builtIn}>{rowsOf('built-in')}</Group>
      <Group title={t.own} hint={t.ownHint} path={paths.tools}>
        {own.length > 0 ? (
          own
        ) : (
          <None>
            {t.noOwn}
            <CodeBlock code={EXAMPLE} language="ts" />
          </None>
        )}
      </Group>
      <Group title={t.skills} hint={t.skillsHint} path={paths.skills}>
        {skills.map(({ name, description }) => (
          <SettingRow key={name} title={name} hint={description} />
        ))}
        {problems.skills.map(({ path, error }) => (
          <Failed key={path} name={path} error={error} />
        ))}
        {skills.length + problems.skills.length === 0 && <None>{t.noSkills}</None>}
        {paths.workspace && (
          <p className="wrap-anywhere px-4 py-2 text-muted text-xs">{t.withWorkspace(paths.workspace)}</p>
        )}
      </Group>
    </>
  );
}

function Failed({ name, error }: { name: string; error: string }): ReactNode {
  const t = useMessages(messages);
  return (
    <div className="flow-root">
      <p className="wrap-anywhere flex items-center gap-2 py-3 pr-4 pl-9 font-medium">
        {name} <Badge tone="danger">{t.statuses.failed}</Badge>
      </p>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}

function None({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-2 px-4 py-3 text-muted">{children}</div>;
}
