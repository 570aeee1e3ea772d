/** Each is named as its command and its message are. */
export const SHORTCUTS = {
  palette: 'Mod+K',
  newSession: 'Mod+Shift+O',
  toggleSidebar: 'Mod+B',
  togglePanel: 'Mod+J',
  settings: 'Mod+,',
  shortcuts: 'Mod+/',
} as const;
