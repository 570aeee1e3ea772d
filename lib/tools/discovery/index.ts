import type { ToolModule } from '../tool';
import { callTool } from './call-tool';
import { findTools } from './find-tools';

export const discovery: ToolModule = {
  name: 'discovery',
  description: 'Find and call the tools that a session does not list',
  offered: 'always',
  tools: [findTools, callTool],
};
