import type { ToolModule } from '../tool';
import { generateText } from './generate-text';

export const writing: ToolModule = {
  name: 'writing',
  description: 'Write prose as a step of a plan',
  offered:
    /\b(draft|article|essay|blog|newsletter|copywriting|outline|press release)s?\b|起草|撰写|(初稿|草稿|文案|文章|大纲|推文)(?!\.\w)/i,
  tools: [generateText],
};
