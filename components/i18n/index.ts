import { type Preferences, usePreferences } from '@/components/client/preferences';

export type Locale = 'en' | 'zh';
export type Localized<T = string> = Record<Locale, T>;

/** Declares a feature's words. The Chinese must have the shape of the English, so nothing goes untranslated. */
export function defineMessages<T>(messages: { en: T; zh: NoInfer<T> }): Localized<T> {
  return messages;
}

function localeOf({ language }: Preferences): Locale {
  if (language !== 'system') return language;
  return navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag))?.startsWith('zh') ? 'zh' : 'en';
}

/** For code outside a component. */
export const currentLocale = (): Locale => localeOf(usePreferences.getState());

export function useLocale(): Locale {
  return usePreferences(localeOf);
}

export function useMessages<T>(messages: { en: T; zh: NoInfer<T> }): T {
  return messages[useLocale()];
}
