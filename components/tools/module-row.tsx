import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, refresh } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useLocale, useMessages } from '@/components/i18n';
import { formatCount } from '@/components/i18n/format';
import { Badge, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Switch } from '@/components/ui/switch';
import type { Risk } from '@/lib/core/result';
import type { ModuleSummary, ServerSummary, ToolSummary } from '@/lib/tools/overview-schema';
import { MODULES_IN_CHINESE, messages } from './messages';
import { ServerActions } from './server-actions';

const RISK_TONES: Record<Risk, Tone> = { read: 'neutral', write: 'accent', destructive: 'danger', external: 'warn' };
const STATUS_TONES: Record<ServerSummary['status'], Tone> = {
  starting: 'accent',
  ready: 'ok',
  failed: 'danger',
  off: 'neutral',
};
/** A server may have thousands of tools. */
const TOOLS_A_PAGE = 50;

interface ModuleRowProps {
  module: ModuleSummary;
  /** The tools that a filter leaves, which are then shown without a click. */
  matches?: ToolSummary[];
}

export function ModuleRow({ module, matches }: ModuleRowProps): ReactNode {
  const t = useMessages(messages);
  const chinese = useLocale() === 'zh' && module.source === 'built-in' ? MODULES_IN_CHINESE[module.name] : undefined;
  const [name, description] = chinese ?? [module.name, module.description];
  const [chosen, setOpen] = useState<boolean>();
  const { server, tools } = module;
  const open = tools.length > 0 && (chosen ?? !!matches);
  const active = tools.filter(({ on }) => on);
  const tokens = active.reduce((sum, tool) => sum + tool.tokens, 0);
  const about = server ? [server.disabled && t.disabledInFile, server.title, server.target] : [description];
  return (
    <div>
      <div className="flex items-center gap-1 py-1 pr-4 pl-1">
        <button
          type="button"
          aria-expanded={open}
          disabled={tools.length === 0}
          onClick={() => setOpen(!open)}
          className="flex min-w-0 flex-1 items-start gap-2 rounded-md p-2 text-left enabled:hover:bg-hover"
        >
          <ChevronRight
            className={clsx(
              'mt-0.5 text-muted transition-transform',
              open && 'rotate-90',
              tools.length === 0 && 'invisible',
            )}
          />
          <span className="flex min-w-0 flex-1 flex-col gap-x-4 sm:flex-row sm:items-center">
            <span className="min-w-0 flex-1">
              <span className="flex flex-wrap items-center gap-x-2">
                <span className={clsx('wrap-anywhere font-medium', module.source === 'built-in' && 'capitalize')}>
                  {name}
                </span>
                {module.always && <Badge>{t.always}</Badge>}
                {server && <Badge tone={STATUS_TONES[server.status]}>{t.statuses[server.status]}</Badge>}
              </span>
              <span className="wrap-anywhere block text-muted text-xs">{about.filter(Boolean).join(' · ')}</span>
            </span>
            {tools.length > 0 && (
              <span className="text-muted text-xs tabular-nums">{t.size(active.length, formatCount(tokens))}</span>
            )}
          </span>
        </button>
        {server && <ServerActions name={module.name} running={server.status !== 'off'} />}
        <Toggle
          kind="module"
          name={module.id}
          label={name}
          on={module.on && !server?.disabled}
          disabled={server?.disabled}
        />
      </div>
      {server?.error && <ErrorText>{server.error}</ErrorText>}
      {open && <ToolList tools={matches ?? tools} moduleOn={module.on} />}
    </div>
  );
}

export function ErrorText({ children }: { children: string }): ReactNode {
  return (
    <pre className="wrap-anywhere mx-4 mb-3 whitespace-pre-wrap rounded-md bg-danger-soft px-3 py-2 font-mono text-xs">
      {children}
    </pre>
  );
}

function ToolList({ tools, moduleOn }: { tools: ToolSummary[]; moduleOn: boolean }): ReactNode {
  const t = useMessages(messages);
  const [shown, setShown] = useState(TOOLS_A_PAGE);
  return (
    <ul className="divide-y rounded-b-lg border-t bg-sunken">
      {tools.slice(0, shown).map(({ name, description, risk, tokens, on }) => (
        <li key={name} className="flex items-center gap-3 py-2 pr-4 pl-9">
          <div className="min-w-0 flex-1">
            <div className="flex flex-wrap items-center gap-x-2">
              <code className="wrap-anywhere font-medium font-mono text-xs">{name}</code>
              <Badge tone={RISK_TONES[risk]}>{t.risks[risk]}</Badge>
              <span className="text-muted text-xs tabular-nums sm:ml-auto">{t.tokens(formatCount(tokens))}</span>
            </div>
            <p title={description} className="wrap-anywhere line-clamp-2 text-muted text-xs">
              {description}
            </p>
          </div>
          <Toggle kind="tool" name={name} label={name} on={on && moduleOn} disabled={!moduleOn} />
        </li>
      ))}
      {tools.length > shown && (
        <li className="py-1.5 pl-7">
          <Button size="sm" variant="ghost" onClick={() => setShown(shown + TOOLS_A_PAGE)}>
            {t.more(tools.length - shown)}
          </Button>
        </li>
      )}
    </ul>
  );
}

interface ToggleProps {
  kind: 'module' | 'tool';
  name: string;
  label: string;
  on: boolean;
  disabled?: boolean;
}

function Toggle({ kind, name, label, on, disabled }: ToggleProps): ReactNode {
  const change = useAction(async (on: boolean) => {
    await api('PATCH', '/tools', { kind, name, on });
    await refresh('/tools');
  });
  return <Switch aria-label={label} checked={on} disabled={disabled} onChange={change.run} />;
}
