import { RequestError } from '@/lib/core/errors';
import { route } from '@/lib/http/route';
import { findTool, specOf, unknownToolMessage } from '@/lib/tools/registry';

export const GET = route({ summary: 'Describe a tool, with the JSON Schema of its arguments' }, async ({ param }) => {
  const tool = await findTool(param('name'));
  if (!tool) throw new RequestError('not_found', unknownToolMessage(param('name')));
  return specOf(tool);
});
