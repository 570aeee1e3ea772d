/** Word and slides share one look. Every system has these fonts, or one of the same widths. */
export const FONT = { text: 'Arial', code: 'Courier New', chinese: 'Microsoft YaHei' } as const;

export const COLOR = {
  text: '1F2933',
  muted: '5F6B7A',
  heading: '16324F',
  accent: '2563A8',
  line: 'D5DBE3',
  tint: 'F3F5F8',
  inverse: 'FFFFFF',
} as const;
