import { Download, FileJson, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { IconButton } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { messages } from './messages';
import { saveFromSession } from './save';

export function ExportMenu(): ReactNode {
  const t = useMessages(messages);
  const save = useAction(saveFromSession);
  return (
    <Menu align="end" trigger={<IconButton icon={Download} label={t.export} />}>
      <MenuItem icon={FileText} onSelect={() => save.run('/export?format=markdown', 'md')}>
        {t.markdown}
      </MenuItem>
      <MenuItem icon={FileJson} onSelect={() => save.run('/export', 'reins.json')}>
        {t.json}
      </MenuItem>
    </Menu>
  );
}
