import { Brain, Cpu, Globe, type LucideIcon, SunMoon, Wrench } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Localized } from '@/components/i18n';

interface Section {
  /** It is at `/settings/ID`. */
  id: string;
  title: Localized;
  icon: LucideIcon;
  /** Drawn under the title, in a column with gaps. Load it with `lazy`. */
  Content: ComponentType;
}

/** The first is the one that `/settings` opens. */
export const SECTIONS: Section[] = [
  {
    id: 'models',
    title: { en: 'Models', zh: '模型' },
    icon: Cpu,
    Content: lazy(() => import('@/components/models/settings')),
  },
  {
    id: 'tools',
    title: { en: 'Tools', zh: '工具' },
    icon: Wrench,
    Content: lazy(() => import('@/components/tools/tools-section')),
  },
  {
    id: 'services',
    title: { en: 'Web and mail', zh: '网页与邮件' },
    icon: Globe,
    Content: lazy(() => import('@/components/tools/services-section')),
  },
  {
    id: 'memory',
    title: { en: 'Memory and recipes', zh: '记忆与配方' },
    icon: Brain,
    Content: lazy(() => import('@/components/memory/stored-memory')),
  },
  {
    id: 'appearance',
    title: { en: 'Appearance', zh: '外观' },
    icon: SunMoon,
    Content: lazy(() => import('./appearance')),
  },
];
