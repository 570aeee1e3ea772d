import { Folder, FolderSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { baseName } from '@/components/i18n/format';
import { useSessionList } from '@/components/sessions/session-list';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { FolderPicker } from './folder-picker';
import { messages } from './messages';
import { isMadeByReins } from './workspace-name';

const RECENT_SHOWN = 5;

export function WorkspaceMenu({ value, onChange }: { value: string; onChange(place: string): void }): ReactNode {
  const t = useMessages(messages);
  const [picking, setPicking] = useState(false);
  const used = useSessionList().data?.sessions.map(({ settings }) => settings.workspace) ?? [];
  const folder = value === 'sample' || value === 'empty' ? undefined : value;
  const recent = [...new Set([...(folder ? [folder] : []), ...used.filter((path) => !isMadeByReins(path))])];
  const options = [
    { value: 'sample', label: t.sample, hint: t.sampleHint },
    { value: 'empty', label: t.empty, hint: t.emptyHint },
    ...recent.slice(0, RECENT_SHOWN).map((path) => ({ value: path, label: baseName(path), hint: path })),
  ];
  const name = options.find((option) => option.value === value)?.label;
  const trigger = (
    <Button variant="ghost" size="sm" icon={Folder} aria-label={`${t.workspace}: ${name}`} className="min-w-0">
      <span className="max-w-56 truncate">{name}</span>
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuChoices label={t.workspace} value={value} options={options} onChange={onChange} />
        <MenuSeparator />
        <MenuItem icon={FolderSearch} onSelect={() => setPicking(true)}>
          {t.choose}
        </MenuItem>
      </Menu>
      {picking && <FolderPicker start={folder} onPick={onChange} onClose={() => setPicking(false)} />}
    </>
  );
}
