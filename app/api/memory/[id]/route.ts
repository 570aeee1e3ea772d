import { route } from '@/lib/http/route';
import { editMemory, forgetMemory } from '@/lib/memory/items';
import { scopeFor } from '@/lib/memory/scope';
import { MemoryEdit } from '@/lib/memory/shapes';

export const PATCH = route({ summary: 'Edit a preference or a playbook', body: MemoryEdit }, async ({ body, param }) =>
  editMemory(param('id'), { ...body, workspace: await scopeFor(body.workspace) }),
);

export const DELETE = route({ summary: 'Forget a rule, a preference or a playbook' }, ({ param }) =>
  forgetMemory(param('id')),
);
