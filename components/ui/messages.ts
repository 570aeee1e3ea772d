import { defineMessages, plural } from '@/components/i18n';

export const messages = defineMessages({
  en: {
    close: 'Close',
    cancel: 'Cancel',
    copy: 'Copy',
    copied: 'Copied',
    loading: 'Loading…',
    retry: 'Try again',
    optional: 'optional',
    notSet: 'Not set',
    invalidJson: 'This is not valid JSON.',
    cutShort: 'The rest of this change is too long to show.',
    changesIn: (path: string) => `Changes in ${path}`,
    moreLines: (count: number) => `Show more (${plural(count, 'line')} left)`,
    moreRows: (count: number) => `Show more (${plural(count, 'row')} left)`,
  },
  zh: {
    close: '关闭',
    cancel: '取消',
    copy: '复制',
    copied: '已复制',
    loading: '加载中…',
    retry: '重试',
    optional: '可选',
    notSet: '未设置',
    invalidJson: '这不是有效的 JSON。',
    cutShort: '其余改动过长，未予显示。',
    changesIn: (path) => `${path} 的改动`,
    moreLines: (count) => `显示更多（还有 ${count} 行）`,
    moreRows: (count) => `显示更多（还有 ${count} 行）`,
  },
});
