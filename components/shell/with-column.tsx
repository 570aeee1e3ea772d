import clsx from 'clsx';
import { Dialog } from 'radix-ui';
import { type ReactNode, type Ref, useRef, useState } from 'react';
import { Group, Panel, type PanelImperativeHandle, Separator } from 'react-resizable-panels';
import { usePreferences } from '@/components/client/preferences';
import { useMessages } from '@/components/i18n';
import { SCRIM, useReturnFocus } from '@/components/ui/dialog';
import { type Column, closeSheet, useColumn } from './columns';
import { messages } from './messages';

/** In pixels. `rest` is the least that the column leaves to what is beside it. */
const WIDTHS = {
  sidebar: { min: 200, max: 420, rest: 720 },
  panel: { min: 320, max: 1100, rest: 400 },
};

interface WithColumnProps {
  column: Column;
  content: ReactNode;
  children: ReactNode;
}

/** Puts an outer column beside `children`, behind a divider that drags, or on a narrow window over them as a sheet. */
export function WithColumn({ column, content, children }: WithColumnProps): ReactNode {
  const t = useMessages(messages);
  const { docked, open } = useColumn(column);
  const handle = useRef<PanelImperativeHandle>(null);
  const left = column === 'sidebar';
  const label = left ? t.sessions : t.panel;
  const side = docked &&
    open && [
      <DockedColumn key="column" column={column} handle={handle}>
        {content}
      </DockedColumn>,
      <Separator
        key="divider"
        aria-label={t.resize(label)}
        className="w-px bg-line outline-none focus-visible:bg-accent focus-visible:ring-1 focus-visible:ring-accent data-[separator=active]:bg-accent data-[separator=hover]:bg-line-strong"
      />,
    ];
  function remember(): void {
    if (handle.current) usePreferences.setState({ [`${column}Width`]: handle.current.getSize().inPixels });
  }
  return (
    <>
      <Group
        className="min-h-0 flex-1"
        onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && requestAnimationFrame(remember)}
      >
        {left && side}
        <Panel id={`beside-${column}`} minSize={side ? WIDTHS[column].rest : 0} className="flex h-full flex-col">
          {children}
        </Panel>
        {!left && side && side.toReversed()}
      </Group>
      {!docked && open && (
        <Sheet label={label} left={left}>
          {content}
        </Sheet>
      )}
    </>
  );
}

function DockedColumn(props: {
  column: Column;
  handle: Ref<PanelImperativeHandle | null>;
  children: ReactNode;
}): ReactNode {
  const { column, handle, children } = props;
  const [width] = useState(() => usePreferences.getState()[`${column}Width`]);
  return (
    <Panel
      id={column}
      panelRef={handle}
      defaultSize={width}
      minSize={WIDTHS[column].min}
      maxSize={WIDTHS[column].max}
      groupResizeBehavior="preserve-pixel-size"
      className="flex h-full flex-col"
    >
      {children}
    </Panel>
  );
}

function Sheet({ label, left, children }: { label: string; left: boolean; children: ReactNode }): ReactNode {
  const { onOpenAutoFocus, onCloseAutoFocus } = useReturnFocus();
  return (
    <Dialog.Root open onOpenChange={closeSheet}>
      <Dialog.Portal>
        <Dialog.Overlay className={SCRIM} />
        <Dialog.Content
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            onOpenAutoFocus();
            // Its first button would raise a tooltip, which then takes the first Esc.
            event.preventDefault();
            (event.currentTarget as HTMLElement).focus();
          }}
          onCloseAutoFocus={onCloseAutoFocus}
          className={clsx(
            'fixed inset-y-0 z-40 flex flex-col bg-canvas shadow-float outline-none',
            left ? 'left-0 w-[min(19rem,85vw)] border-r' : 'right-0 w-[min(30rem,100vw)] border-l',
          )}
        >
          <Dialog.Title className="sr-only">{label}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
