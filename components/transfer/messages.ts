import { defineMessages } from '@/components/i18n';

export const messages = defineMessages({
  en: {
    export: 'Export',
    markdown: 'Markdown, to read',
    json: 'JSON, to import and replay',
    import: 'Import a session',
    notImported: (name: string, why: string) => `${name} was not imported. ${why}`,
  },
  zh: {
    export: '导出',
    markdown: 'Markdown（便于阅读）',
    json: 'JSON（可导入和回放）',
    import: '导入会话',
    notImported: (name, why) => `未能导入 ${name}。${why}`,
  },
});
