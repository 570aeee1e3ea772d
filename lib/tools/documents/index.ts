import type { ToolModule } from '../tool';

export const documents: ToolModule = { name: 'documents', description: '', offered: 'always', tools: [] };
