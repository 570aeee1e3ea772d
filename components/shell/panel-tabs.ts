import { type ComponentType, lazy } from 'react';
import type { Localized } from '@/components/i18n';

interface PanelTab {
  id: string;
  title: Localized;
  /** Fills a flex column that scrolls, and reads the session with `useSession`. Load it with `lazy`. */
  Content: ComponentType;
  /** Shown only in a session that has a plan. */
  needsPlan?: boolean;
}

/** The side panel's tabs, in this order: trace, memory, files, plan. */
export const PANEL_TABS: PanelTab[] = [
  { id: 'trace', title: { en: 'Trace', zh: '轨迹' }, Content: lazy(() => import('@/components/trace/trace-tab')) },
  { id: 'memory', title: { en: 'Memory', zh: '记忆' }, Content: lazy(() => import('@/components/memory/memory-tab')) },
  { id: 'files', title: { en: 'Files', zh: '文件' }, Content: lazy(() => import('@/components/files/files-tab')) },
  {
    id: 'plan',
    title: { en: 'Plan', zh: '计划' },
    Content: lazy(() => import('@/components/plan/plan-tab')),
    needsPlan: true,
  },
];
