import type { ToolModule } from '../tool';

export const files: ToolModule = { name: 'files', description: '', offered: 'always', tools: [] };
