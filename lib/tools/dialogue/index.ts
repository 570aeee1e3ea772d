import type { ToolModule } from '../tool';

export const dialogue: ToolModule = { name: 'dialogue', description: '', offered: 'always', tools: [] };
