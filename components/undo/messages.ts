import { defineMessages } from '@/components/i18n';
import { counted } from '@/lib/core/text';

export const messages = defineMessages({
  en: {
    undo: 'Undo',
    redo: 'Redo',
    undone: 'Undone',
    titles: { run: 'Undo this run?', call: 'Undo this step?', undo: 'Take this undo back?' },
    about: 'Only files are put back, and the model is told. You can take this back afterwards.',
    restored: (count: number) => `${counted(count, 'file')} will be put back`,
    effects: { created: 'Removed', modified: 'Old content', deleted: 'Brought back' },
    conflicts: (count: number) => `${counted(count, 'file')} will be left as ${count === 1 ? 'it is' : 'they are'}`,
    whyConflicts: 'Changed since, or never kept, like packages and very large files. Undo never overwrites later work.',
    nothing: 'The files are already as they were.',
    more: (count: number) => `and ${count.toLocaleString('en')} more`,
    cancel: 'Cancel',
    confirm: (count: number) => `Put back ${counted(count, 'file')}`,
  },
  zh: {
    undo: '撤销',
    redo: '重做',
    undone: '已撤销',
    titles: { run: '撤销本次运行？', call: '撤销这一步？', undo: '取消这次撤销？' },
    about: '只还原文件，并会告知模型。之后仍可反悔。',
    restored: (count) => `将还原 ${count} 个文件`,
    effects: { created: '将移除', modified: '恢复旧内容', deleted: '将找回' },
    conflicts: (count) => `${count} 个文件将保持现状`,
    whyConflicts: '它们之后又被改动过，或本就没有备份（如依赖包和过大的文件）。撤销绝不会覆盖后来的工作。',
    nothing: '文件已经是原来的样子。',
    more: (count) => `另有 ${count} 个`,
    cancel: '取消',
    confirm: (count) => `还原 ${count} 个文件`,
  },
});
