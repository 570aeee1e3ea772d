/** A regular expression that matches just `text`, in JavaScript, ripgrep and RE2 alike. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
