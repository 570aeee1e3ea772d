// Which workspace a request about memory means.
import { requireSession } from '../store/sessions';
import { checkWorkspace } from '../workspace/paths';

export async function workspaceOf(sessionId: string | undefined): Promise<string | undefined> {
  return sessionId ? (await requireSession(sessionId)).settings.workspace : undefined;
}

/** A folder as sessions spell it. Null and undefined pass through. */
export async function scopeFor(folder: string | null | undefined): Promise<string | null | undefined> {
  return folder && checkWorkspace(folder);
}
