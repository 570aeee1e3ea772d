import { Component, type ReactNode, Suspense } from 'react';
import { useMessages } from '@/components/i18n';
import { Button } from './button';
import { messages } from './messages';
import { Loading, Notice } from './states';

interface BoundaryProps {
  /** Drawn in place of children that throw. */
  fallback?: ReactNode;
  loading?: ReactNode;
  children: ReactNode;
}

/** Keeps a part that fails to load or draw from taking the page with it. */
export class Boundary extends Component<BoundaryProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    const { fallback = <Broken />, loading = <Loading />, children } = this.props;
    return this.state.failed ? fallback : <Suspense fallback={loading}>{children}</Suspense>;
  }
}

function Broken(): ReactNode {
  const t = useMessages(messages);
  const reload = (
    <Button size="sm" onClick={() => location.reload()}>
      {t.reload}
    </Button>
  );
  return (
    <Notice tone="danger" action={reload} className="m-3">
      {t.broken}
    </Notice>
  );
}
