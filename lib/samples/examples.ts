// Tasks to try on the sample workspace. Safe in the browser.
import type { Check } from '../core/checks';

export interface Example {
  id: string;
  title: { en: string; zh: string };
  text: { en: string; zh: string };
  doneWhen?: Check[];
  /** `rules` cannot do it. */
  needsModel?: boolean;
}

const ASSETS = 'assets/asset-list.csv';
const REPORT = 'assets/naming-report.csv';
const CHECKER = 'checks/check-asset-report.mjs';
const PATTERN = '`(ui|chr|env|sfx)_[a-z]+_[0-9]{2}\\.(png|wav)`';

export const EXAMPLES: Example[] = [
  {
    id: 'startup',
    title: { en: 'Find out why a project does not start', zh: '排查项目为什么启动不了' },
    text: { en: 'Why does shop-report not start?', zh: 'shop-report 为什么启动不了？' },
  },
  {
    id: 'sales',
    title: { en: 'Summarise a sales workbook', zh: '汇总销售工作簿' },
    text: { en: 'Summarise sales/sales.xlsx', zh: '汇总 sales/sales.xlsx' },
  },
  {
    id: 'assets',
    title: { en: 'Check asset names, with proof', zh: '检查素材命名，并核验结果' },
    text: {
      en: `Check that every name in ${ASSETS} is unique and matches ${PATTERN}. Write the faults to ${REPORT}, with the columns row, column, rule and value.`,
      zh: `检查 ${ASSETS} 里的名称是否唯一，且符合 ${PATTERN}。把问题写入 ${REPORT}，各列为 row、column、rule、value。`,
    },
    doneWhen: [
      { kind: 'command', command: `node ${CHECKER} ${ASSETS} ${REPORT}` },
      { kind: 'unchanged', path: ASSETS },
      { kind: 'unchanged', path: CHECKER },
    ],
  },
  {
    id: 'delete',
    title: { en: 'Delete a draft, once you approve', zh: '删除草稿（需要你批准）' },
    text: { en: 'Delete notes/old-draft.txt', zh: '删除 notes/old-draft.txt' },
  },
  {
    id: 'command',
    title: { en: 'Run a command, and remember your answer', zh: '运行命令，并记住你的选择' },
    text: {
      en: 'Run `node -p "new Date()" >> notes/visits.log`',
      zh: '运行 `node -p "new Date()" >> notes/visits.log`',
    },
  },
  {
    id: 'revenue',
    title: { en: 'Find out why ad revenue fell', zh: '分析广告收入为什么下降' },
    text: {
      en: 'Why did ad revenue fall in the last week of ads/ad-revenue.csv? Find the cause, and chart it.',
      zh: 'ads/ad-revenue.csv 里最后一周的广告收入为什么下降？请找出原因并画图。',
    },
    needsModel: true,
  },
];
