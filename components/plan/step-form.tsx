import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useResource } from '@/components/client/api';
import { useMessages } from '@/components/i18n';
import { ArgumentsForm } from '@/components/ui/arguments-form';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import type { ToolSpec } from '@/lib/core/events';
import { isObject, type JsonObject } from '@/lib/core/json';
import type { PlanStep } from '@/lib/core/plan';
import { MANUAL } from '@/lib/core/plan-progress';
import { holdsReference } from '@/lib/core/references';
import { possibleDependencies } from './edits';
import { messages } from './messages';
import { useTools } from './use-tools';

/** These choose other calls, and a step is one call. */
const NOT_ACTIONS = ['propose_plan', 'call_tool', 'find_tools'];

interface StepFormProps {
  step: PlanStep;
  steps: PlanStep[];
  onChange(step: PlanStep): void;
}

export function StepForm({ step, steps, onChange }: StepFormProps): ReactNode {
  const t = useMessages(messages);
  const tools = useTools();
  // What was typed for an action is still there on a return to it.
  const [typed, setTyped] = useState<Record<string, JsonObject>>({});
  const names = [...new Set([...tools.keys(), step.action])].filter((name) => ![MANUAL, ...NOT_ACTIONS].includes(name));
  const actions = [{ value: MANUAL, label: t.manual }, ...names.sort().map((name) => ({ value: name, label: name }))];
  const labels = new Map(steps.map(({ id, title }, index) => [id, `${index + 1}. ${title || id}`]));
  const labelOf = (id: string): string => labels.get(id) ?? id;
  const others = possibleDependencies(steps, step).map(({ id }) => ({ value: id, label: labelOf(id) }));

  function changeAction(action: string): void {
    setTyped({ ...typed, [step.action]: step.inputs });
    onChange({ ...step, action, inputs: typed[action] ?? {} });
  }

  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t.title}>
          <Input value={step.title} onChange={({ target }) => onChange({ ...step, title: target.value })} />
        </Field>
        <Field label={t.action}>
          <Select value={step.action} options={actions} onChange={changeAction} />
        </Field>
      </div>
      <Inputs key={step.action} step={step} onChange={(inputs) => onChange({ ...step, inputs })} />
      <fieldset className="flex min-w-0 flex-wrap items-center gap-1.5">
        <legend className="mb-1.5 font-medium">{t.waitsFor}</legend>
        {step.after.map((id) => (
          <Button
            key={id}
            className="max-w-56"
            aria-label={t.stopWaiting(labelOf(id))}
            onClick={() => onChange({ ...step, after: step.after.filter((other) => other !== id) })}
          >
            <span className="truncate font-normal">{labelOf(id)}</span>
            <X className="size-3.5 text-muted" />
          </Button>
        ))}
        <Select
          aria-label={t.waitFor}
          className="w-52"
          disabled={!others.length}
          value=""
          options={[{ value: '', label: t.waitFor }, ...others]}
          onChange={(id) => onChange({ ...step, after: [...step.after, id] })}
        />
      </fieldset>
      <p className="text-muted text-xs">{t.reference(step.id)}</p>
    </>
  );
}

function Inputs({ step, onChange }: { step: PlanStep; onChange(inputs: JsonObject): void }): ReactNode {
  const manual = step.action === MANUAL;
  const tool = useResource<ToolSpec>(manual ? null : `/tools/${encodeURIComponent(step.action)}`);
  // A reference stands in for a value of any type, so it is edited as text. So is all that a person is told.
  const [texts] = useState(() =>
    Object.entries(step.inputs).filter(([, value]) => (manual ? typeof value === 'string' : holdsReference(value))),
  );
  const schema = manual
    ? { properties: texts.length ? {} : { instructions: { type: 'string' } } }
    : tool.data?.parameters;
  if (!schema) return <ErrorNotice error={tool.error} onRetry={tool.reload} />;
  const properties = {
    ...(isObject(schema.properties) && schema.properties),
    ...Object.fromEntries(texts.map(([name]) => [name, { type: 'string' }])),
  };
  return <ArgumentsForm schema={{ ...schema, properties }} value={step.inputs} onChange={onChange} />;
}
