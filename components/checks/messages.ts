import { defineMessages } from '@/components/i18n';
import type { Check } from '@/lib/core/checks';
import { counted } from '@/lib/core/text';

export const messages = defineMessages({
  en: {
    checks: 'Checks',
    doneWhen: 'Done when',
    about: 'When the work ends, Reins checks the real files itself. The run is verified only if every check passes.',
    kind: 'Kind of check',
    kinds: {
      file_exists: 'A file exists',
      min_lines: 'A file has enough lines',
      contains: 'A file contains a text',
      unchanged: 'A file stays unchanged',
      command: 'A command succeeds',
    },
    fields: { path: 'File', lines: 'Lines, at least', text: 'Text', command: 'Command' },
    commandHint: 'It runs in the workspace, and passes if it exits with 0.',
    add: 'Add check',
    remove: (check: string) => `Remove check: ${check}`,
    sentence(check: Check): string {
      switch (check.kind) {
        case 'file_exists':
          return `${check.path} exists`;
        case 'min_lines':
          return `${check.path} has at least ${counted(check.lines, 'line')}`;
        case 'contains':
          return `${check.path} contains “${check.text}”`;
        case 'unchanged':
          return `${check.path} is unchanged`;
        case 'command':
          return `“${check.command}” succeeds`;
      }
    },
    verdict: 'Verdict',
    allPassed: (count: number) => (count === 1 ? 'The check passed' : `All ${count} checks passed`),
    someFailed: (failed: number, count: number) => `${failed} of ${counted(count, 'check')} failed`,
    passed: 'Passed',
    failed: 'Failed',
    expected: 'Expected',
    actual: 'Actual',
    setBy: { user: 'Set by you', model: 'Set by the model' },
    changedScripts: (paths: string[]) =>
      `${paths.join(', ')} changed after this check was set. Read the change before you trust the result.`,
  },
  zh: {
    checks: '检查',
    doneWhen: '完成条件',
    about: '工作结束时，Reins 会亲自检查真实文件。全部通过，本次运行才算已验证。',
    kind: '检查类型',
    kinds: {
      file_exists: '文件存在',
      min_lines: '文件行数足够',
      contains: '文件包含某段文字',
      unchanged: '文件保持不变',
      command: '命令执行成功',
    },
    fields: { path: '文件', lines: '最少行数', text: '文字', command: '命令' },
    commandHint: '在工作区中运行，退出码为 0 即通过。',
    add: '添加检查',
    remove: (check) => `移除检查：${check}`,
    sentence(check) {
      switch (check.kind) {
        case 'file_exists':
          return `${check.path} 存在`;
        case 'min_lines':
          return `${check.path} 至少有 ${check.lines} 行`;
        case 'contains':
          return `${check.path} 包含“${check.text}”`;
        case 'unchanged':
          return `${check.path} 保持不变`;
        case 'command':
          return `“${check.command}”执行成功`;
      }
    },
    verdict: '检查结果',
    allPassed: (count) => `${count} 项检查全部通过`,
    someFailed: (failed, count) => `${count} 项检查中有 ${failed} 项未通过`,
    passed: '通过',
    failed: '未通过',
    expected: '预期',
    actual: '实际',
    setBy: { user: '由你设定', model: '由模型设定' },
    changedScripts: (paths) => `${paths.join('、')} 在设定这项检查之后被改动过。请先查看改动，再采信结果。`,
  },
});
