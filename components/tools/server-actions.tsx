import { Plus, RotateCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ApiError, api, refresh } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Textarea } from '@/components/ui/field';
import { messages } from './messages';

const EXAMPLE = `{
  "mcpServers": {
    "notes": {
      "command": "npx",
      "args": ["-y", "@modelcontextprotocol/server-filesystem", "~/Notes"]
    }
  }
}`;

export function ServerActions({ name, running }: { name: string; running: boolean }): ReactNode {
  const t = useMessages(messages);
  const [confirming, setConfirming] = useState(false);
  const path = `/mcp/${encodeURIComponent(name)}`;
  const restart = useAction(() => api('POST', `${path}/restart`).then(() => refresh('/tools')));
  const remove = useAction(() => api('DELETE', path).then(() => refresh('/tools')));
  const buttons = (
    <>
      <Button onClick={() => setConfirming(false)}>{t.cancel}</Button>
      <Button variant="danger" busy={remove.pending} onClick={remove.run}>
        {t.remove}
      </Button>
    </>
  );
  return (
    <div className="mr-1 flex">
      <IconButton size="sm" icon={RotateCw} label={t.restart(name)} disabled={!running} onClick={restart.run} />
      <IconButton size="sm" icon={Trash2} label={t.removeNamed(name)} onClick={() => setConfirming(true)} />
      <Dialog
        open={confirming}
        onClose={() => setConfirming(false)}
        title={t.removeNamed(name)}
        description={t.removeWarning}
        footer={buttons}
      />
    </div>
  );
}

export function AddServer(): ReactNode {
  const t = useMessages(messages);
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={Plus} onClick={() => setOpen(true)}>
        {t.addServer}
      </Button>
      {open && <AddDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AddDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useMessages(messages);
  const [config, setConfig] = useState('');
  /** The text that was refused because a server has its name. */
  const [clashing, setClashing] = useState<string>();
  const replace = config === clashing;
  const add = useAction(
    async () => {
      await api('POST', '/mcp', { config, replace }).catch((error: unknown) => {
        if (error instanceof ApiError && error.status === 409) setClashing(config);
        throw error;
      });
      await refresh('/tools');
      onClose();
    },
    { inline: true },
  );
  const buttons = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="primary" disabled={!config.trim()} busy={add.pending} onClick={add.run}>
        {replace ? t.replace : t.add}
      </Button>
    </>
  );
  return (
    <Dialog wide onClose={onClose} title={t.addServer} description={t.addWarning} footer={buttons}>
      <Field label={t.config} hint={t.configHint} error={add.error}>
        <Textarea
          className="min-h-44! font-mono text-xs"
          spellCheck={false}
          placeholder={EXAMPLE}
          value={config}
          onChange={(event) => setConfig(event.target.value)}
        />
      </Field>
    </Dialog>
  );
}
