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

export const EXAMPLES: Example[] = [
  {
    id: 'notes',
    title: { en: 'Read the to-do list', zh: '查看待办事项' },
    text: { en: 'Read notes/todo.md', zh: '读取 notes/todo.md' },
  },
];
