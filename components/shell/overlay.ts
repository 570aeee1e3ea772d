import { create } from 'zustand';

type Overlay = { kind: 'palette' | 'shortcuts' } | { kind: 'rename' | 'delete'; id: string; title: string };

/** The dialog that is open, of those that can be opened from several places. */
export const useOverlay = create<{ overlay?: Overlay }>(() => ({}));

export const openOverlay = (overlay: Overlay): void => useOverlay.setState({ overlay });
export const closeOverlay = (): void => useOverlay.setState({ overlay: undefined });
