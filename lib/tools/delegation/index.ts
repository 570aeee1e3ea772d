import type { ToolModule } from '../tool';
import { delegate } from './delegate';

export const delegation: ToolModule = {
  name: 'delegation',
  description: 'Hand a task to a sub-agent',
  offered:
    /\b(delegat\w+|sub-?agents?|in parallel|side by side|research|investigate)\b|子代理|子智能体|委派|并行|调研/i,
  tools: [delegate],
};
