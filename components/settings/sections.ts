import { type LucideIcon, SunMoon } from 'lucide-react';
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
    id: 'appearance',
    title: { en: 'Appearance', zh: '外观' },
    icon: SunMoon,
    Content: lazy(() => import('./appearance')),
  },
];
