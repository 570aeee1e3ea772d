import { inChinese } from '@/lib/phrases';
import { type Locale, useLocale } from '.';

/** A message from the server, which writes English, in the reader's language as far as it is known. */
export const serverText = (message: string, locale: Locale): string => (locale === 'zh' ? inChinese(message) : message);

export function ServerText({ text }: { text: string }): string {
  return serverText(text, useLocale());
}
