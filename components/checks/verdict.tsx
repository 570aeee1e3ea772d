import clsx from 'clsx';
import { Check, ChevronRight, ShieldAlert, ShieldCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/i18n';
import { Badge } from '@/components/ui/badge';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Notice } from '@/components/ui/states';
import type { CheckResult, FrozenCheck } from '@/lib/core/checks';
import type { EventOf } from '@/lib/core/events';
import { actualIn, expectedOf } from './findings';
import { messages } from './messages';

interface VerdictProps {
  event: EventOf<'verification.finished'>;
  /** The run's checks, in the order of the event's results. */
  checks: readonly FrozenCheck[];
}

export function Verdict({ event, checks }: VerdictProps): ReactNode {
  const t = useMessages(messages);
  const failed = event.checks.filter(({ passed }) => !passed).length;
  const Icon = event.passed ? ShieldCheck : ShieldAlert;
  return (
    <div className="overflow-hidden rounded-lg border bg-raised text-sm">
      <p className="flex items-center gap-2 px-3 py-2 font-medium">
        <Icon className={event.passed ? 'text-ok' : 'text-danger'} />
        {event.passed ? t.allPassed(event.checks.length) : t.someFailed(failed, event.checks.length)}
      </p>
      <ul aria-label={t.verdict}>
        {event.checks.map((result, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the results of a verdict never change.
          <Result key={index} result={result} frozen={checks[index]} />
        ))}
      </ul>
    </div>
  );
}

function Result({ result, frozen }: { result: CheckResult; frozen?: FrozenCheck }): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const actual = actualIn(locale, result.actual);
  const Icon = result.passed ? Check : X;
  return (
    <li className="border-t">
      <details open={!result.passed} className="group/check">
        <summary className="flex list-none items-start gap-2 px-3 py-1.5 -outline-offset-2 hover:bg-sunken">
          <Icon
            role="img"
            aria-label={result.passed ? t.passed : t.failed}
            className={clsx('mt-0.5', result.passed ? 'text-muted' : 'text-danger')}
          />
          <span className="wrap-anywhere min-w-0 flex-1">{frozen ? t.sentence(frozen.check) : result.expected}</span>
          {frozen && <Badge>{t.setBy[frozen.by]}</Badge>}
          <ChevronRight className="mt-0.5 text-muted group-open/check:rotate-90" />
        </summary>
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1 pr-3 pb-2 pl-9 text-xs">
          <dt className="text-muted">{t.expected}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">
            {frozen ? expectedOf(frozen.check, locale) : result.expected}
          </dd>
          <dt className="text-muted">{t.actual}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">
            {actual.includes('\n') ? <ScrollBox className="max-h-40 font-mono">{actual}</ScrollBox> : actual}
          </dd>
        </dl>
      </details>
      {!!result.changedScripts?.length && (
        <Notice tone="warn" className="mx-3 mb-2">
          {t.changedScripts(result.changedScripts)}
        </Notice>
      )}
    </li>
  );
}
