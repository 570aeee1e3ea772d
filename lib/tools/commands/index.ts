import type { ToolModule } from '../tool';

export const commands: ToolModule = { name: 'commands', description: '', offered: 'always', tools: [] };
