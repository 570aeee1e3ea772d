import type { ToolModule } from '../tool';
import { proposeChecks } from './propose-checks';

export const checking: ToolModule = {
  name: 'checks',
  description: 'Let the model add completion checks',
  offered: /\b(make sure|ensure|verify|prove|done when)\b|确保|验证|证明|完成标准/i,
  tools: [proposeChecks],
};
