import type { ReactNode } from 'react';
import { PreviewView } from '@/components/approval/preview-view';
import { useMessages } from '@/components/i18n';
import { ServerText } from '@/components/i18n/server-text';
import { showInTrace } from '@/components/shell/columns';
import { Boundary } from '@/components/ui/boundary';
import { Button } from '@/components/ui/button';
import { ValueList } from '@/components/ui/value-list';
import { UndoButton } from '@/components/undo/undo-button';
import { isObject } from '@/lib/core/json';
import type { CallStep } from '@/lib/core/timeline/rows';
import { messages } from './messages';
import { TOOL_VIEWS } from './tool-views';
import { Terminal } from './views/terminal';

interface CallDetailsProps {
  step: CallStep;
  /** What it has printed so far. */
  output?: string;
  inner: ReactNode;
}

export function CallDetails({ step, output, inner }: CallDetailsProps): ReactNode {
  const t = useMessages(messages);
  const { started, resolution, result } = step.call;
  const allowed = started && (resolution?.args ? t.editedByYou : t.allowedBy[started.allowedBy]);
  return (
    <>
      {inner || <CallView step={step} output={output} />}
      {result?.status === 'error' && (
        <p className="wrap-anywhere whitespace-pre-wrap text-xs">
          <ServerText text={result.error.message} />
        </p>
      )}
      {resolution?.feedback && (
        <p className="wrap-anywhere text-xs">
          <span className="mr-2 text-muted">{t.yourNote}</span>
          {resolution.feedback}
        </p>
      )}
      {result && (
        <div className="-my-1 flex flex-wrap items-center gap-1 text-muted text-xs">
          <span className="mr-auto">{allowed}</span>
          <UndoButton callId={step.call.callId} />
          <Button variant="ghost" size="sm" onClick={() => showInTrace(started?.seq ?? step.finished?.seq ?? step.seq)}>
            {t.inTrace}
          </Button>
        </div>
      )}
    </>
  );
}

function CallView({ step: { call, finished }, output }: Omit<CallDetailsProps, 'inner'>): ReactNode {
  const given = call.started?.args ?? call.args;
  const args = isObject(given) ? given : {};
  const data = isObject(call.result?.data) ? call.result.data : {};
  if (call.tool === 'run_command') return <Terminal args={args} data={finished ? data : { output }} />;
  if (call.result?.status !== 'ok') {
    const preview = call.request?.preview;
    return preview ? <PreviewView preview={preview} args={args} /> : <ValueList value={given} />;
  }
  const View = Object.hasOwn(TOOL_VIEWS, call.tool) && TOOL_VIEWS[call.tool];
  const view = finished?.view ?? (call.resolution?.args ? undefined : call.request?.preview);
  const plain = (
    <>
      <ValueList value={args} />
      <ValueList value={call.result.data} />
    </>
  );
  if (!View) return view && view.kind !== 'arguments' ? <PreviewView preview={view} args={args} /> : plain;
  return (
    <Boundary fallback={plain}>
      <View args={args} data={data} view={finished?.view} />
    </Boundary>
  );
}
