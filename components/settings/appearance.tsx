import type { ReactNode } from 'react';
import { type Preferences, usePreferences } from '@/components/client/preferences';
import { defineMessages, useMessages } from '@/components/i18n';
import { messages as sessionMessages } from '@/components/sessions/messages';
import { setNotifying, useNotificationPermission } from '@/components/sessions/notifications';
import { Segmented } from '@/components/ui/segmented';
import { Switch } from '@/components/ui/switch';
import { SettingRow } from './setting-row';

const messages = defineMessages({
  en: { theme: 'Theme', language: 'Language', system: 'System', light: 'Light', dark: 'Dark' },
  zh: { theme: '主题', language: '语言', system: '跟随系统', light: '浅色', dark: '深色' },
});

export default function Appearance(): ReactNode {
  const t = useMessages(messages);
  const words = useMessages(sessionMessages);
  const { theme, language, notify } = usePreferences();
  const permission = useNotificationPermission();
  return (
    <div className="divide-y rounded-lg border bg-raised">
      <SettingRow title={t.theme}>
        <Segmented<Preferences['theme']>
          label={t.theme}
          value={theme}
          onChange={(theme) => usePreferences.setState({ theme })}
          options={(['system', 'light', 'dark'] as const).map((value) => ({ value, label: t[value] }))}
        />
      </SettingRow>
      <SettingRow title={t.language}>
        <Segmented<Preferences['language']>
          label={t.language}
          value={language}
          onChange={(language) => usePreferences.setState({ language })}
          options={[
            { value: 'system', label: t.system },
            { value: 'en', label: 'English' },
            { value: 'zh', label: '简体中文' },
          ]}
        />
      </SettingRow>
      <SettingRow
        title={words.notifications}
        hint={permission === 'denied' ? words.notificationsBlocked : words.notificationsHint}
      >
        <Switch
          aria-label={words.notifications}
          disabled={permission === 'denied'}
          checked={notify && permission === 'granted'}
          onChange={setNotifying}
        />
      </SettingRow>
    </div>
  );
}
