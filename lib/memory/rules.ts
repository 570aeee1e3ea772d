import type { Decision, Subject } from '../core/approval';
import { database } from '../store/database';
import { allowedBy, rejectedBy } from './rule-match';
import type { RuleDetail } from './shapes';
import { addMemory, cached, changeMemory, findMemories } from './store';

interface Rule extends RuleDetail {
  id: string;
  /** The one session that it holds in. */
  onlyIn: string | null;
}

function rulesOf(workspace: string): Promise<Rule[]> {
  return cached(`rules ${workspace}`, async () => {
    const rows = await findMemories({
      where: { kind: 'rule', workspace },
      select: { id: true, detail: true, sessionOnly: true, sessionId: true },
    });
    return rows.map(({ id, detail, sessionOnly, sessionId }) => ({
      ...(JSON.parse(detail ?? '') as RuleDetail),
      id,
      onlyIn: sessionOnly ? sessionId : null,
    }));
  });
}

/** The remembered rule that answers for this call. One that rejects beats any that approves. */
export async function findRule(call: {
  sessionId: string;
  workspace: string;
  tool: string;
  subject: Subject;
}): Promise<{ id: string; decision: Decision } | undefined> {
  const rules = (await rulesOf(call.workspace)).filter(
    ({ tool, onlyIn }) => tool === call.tool && (onlyIn === null || onlyIn === call.sessionId),
  );
  if (!rules.length) return undefined;
  const those = (wanted: Decision): Rule[] => rules.filter(({ decision }) => decision === wanted);
  const rule = rejectedBy(those('reject'), call.subject) ?? allowedBy(those('approve'), call.subject);
  return rule && { id: rule.id, decision: rule.decision };
}

export async function saveRule(
  rule: RuleDetail,
  where: { sessionId: string; workspace: string; runId?: string; sessionOnly: boolean },
): Promise<void> {
  const { sessionId, workspace, sessionOnly } = where;
  const twins = (await rulesOf(workspace)).filter(
    ({ tool, pattern, onlyIn }) =>
      tool === rule.tool &&
      JSON.stringify(pattern) === JSON.stringify(rule.pattern) &&
      onlyIn === (sessionOnly ? sessionId : null),
  );
  if (twins.some(({ decision }) => decision === rule.decision)) return;
  await addMemory({ kind: 'rule', text: describeRule(rule), about: '', detail: rule, ...where });
  // The user has changed their mind about this very pattern.
  if (twins.length)
    await changeMemory((table) => table.deleteMany({ where: { id: { in: twins.map(({ id }) => id) } } }));
}

function describeRule({ tool, decision, pattern }: RuleDetail): string {
  const covered = {
    command: `: ${pattern.value}`,
    prefix: `: ${pattern.value} …`,
    paths: `: ${[pattern.value].flat().join(', ')}`,
    folder: ` in the folder ${pattern.value || '.'}`,
    origin: ` at ${pattern.value}`,
    tool: '',
  }[pattern.kind];
  const access = 'access' in pattern && pattern.access !== 'sandboxed' ? ` (${pattern.access})` : '';
  return `Always ${decision === 'approve' ? 'allow' : 'reject'} ${tool}${covered}${access}`;
}

/** Counts one use of each item, of any kind. The cache holds no counts, so it is left alone. */
export async function noteUse(ids: string[], sessionId: string): Promise<void> {
  if (!ids.length) return;
  await (await database()).memory.updateMany({
    where: { id: { in: ids } },
    data: { uses: { increment: 1 }, usedAt: new Date().toISOString(), usedIn: sessionId },
  });
}
