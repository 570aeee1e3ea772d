// The model files that have been set up, and what went wrong with one in words that say what to do.
import { z } from 'zod';
import { messageOf } from '../../core/errors';
import { settingsFile } from '../../store/settings-file';

const Installed = z.object({
  path: z.string(),
  window: z.int(),
  downloaded: z.boolean(),
  examples: z.boolean().optional(),
});
export type Installed = z.infer<typeof Installed>;

export const installedModels = settingsFile('builtin-models.json', z.record(z.string(), Installed));

export function explainEngine(error: unknown): string {
  const detail = messageOf(error).replace(/^\w*Error: /, '');
  if (/InsufficientMemory|memory|allocate/i.test(messageOf(error)))
    return `The model does not fit in this computer’s free memory. Close other programs, or choose a smaller model. (${detail})`;
  if (/ENOENT/.test(detail)) return `The model’s file is gone. Set it up again in Settings, under Models. (${detail})`;
  return `The built-in model failed: ${detail}`;
}
