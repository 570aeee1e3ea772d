import type { ToolModule } from '../tool';
import { askUser } from './ask-user';

export const dialogue: ToolModule = {
  name: 'dialogue',
  description: 'Ask the user a question',
  offered: 'always',
  tools: [askUser],
};
