import type { ToolModule } from '../tool';
import { runCommand } from './run-command';

export const commands: ToolModule = {
  name: 'commands',
  description: 'Run shell commands in the workspace',
  offered: 'always',
  tools: [runCommand],
};
