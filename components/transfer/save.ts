import { download } from '@/components/client/api';
import { useSession } from '@/components/client/session';

/** Downloads something of the open session, named after its title. The browser mends a name that its system forbids. */
export function saveFromSession(path: string, extension: string): Promise<void> {
  const { id, timeline } = useSession.getState();
  return download(`/sessions/${id}${path}`, `${timeline.state.title || id}.${extension}`);
}
