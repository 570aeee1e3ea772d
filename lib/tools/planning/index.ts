import type { ToolModule } from '../tool';
import { proposePlan } from './propose-plan';

/** Plan mode lists it, whatever the message says. */
export const planning: ToolModule = {
  name: 'planning',
  description: 'Propose a plan, in plan mode',
  tools: [proposePlan],
};
