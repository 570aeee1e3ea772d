import type { ToolModule } from '../tool';

export const mail: ToolModule = { name: 'mail', description: '', offered: 'always', tools: [] };
