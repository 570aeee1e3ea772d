import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { PREFERENCES_KEY } from './theme-script';

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  language: 'system' | 'en' | 'zh';
  sidebarOpen: boolean;
  panelOpen: boolean;
  panelTab: string;
  /** In pixels. */
  sidebarWidth: number;
  panelWidth: number;
  notify: boolean;
}

/** What this browser remembers of how the page should look. Change it with `usePreferences.setState`. */
export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      language: 'system',
      sidebarOpen: true,
      panelOpen: true,
      panelTab: 'trace',
      sidebarWidth: 256,
      panelWidth: 400,
      notify: true,
    }),
    { name: PREFERENCES_KEY },
  ),
);
