import type { ToolModule } from '../tool';
import { remember } from './remember';
import { searchMemory } from './search-memory';

export const memory: ToolModule = {
  name: 'memory',
  description: 'Save the user’s preferences, and search them and earlier sessions',
  offered:
    /\b(remember|memory|recall|forget|prefer\w*|always|never|from now on|in (the )?future|going forward|keep in mind|call me|my name|by default|(last|next|every) time|earlier|previous\w*|yesterday|did (we|i|you))\b|记住|记得|记下|记忆|牢记|忘|以后|今后|从现在|偏好|喜欢|习惯|总是|一律|默认|叫我|每次|下次|上次|之前|以前|昨天/i,
  tools: [remember, searchMemory],
};
