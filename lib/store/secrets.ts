import { z } from 'zod';
import { singleton } from '../core/singleton';
import { settingsFile } from './settings-file';

/** Shorter values are placeholders such as "ollama", and hiding them would mangle ordinary text. */
const MIN_SECRET_LENGTH = 12;
const SECRET_NAME = /(^|_)(API_?KEY|ACCESS_KEY|SECRET_KEY|TOKEN|SECRET|PASSWORD|PASS)$/i;
export const REDACTED = '[redacted]';

const keys = settingsFile('keys.json', z.record(z.string(), z.string()));

const known = singleton('secrets', () => {
  const fromEnvironment = Object.entries(process.env).flatMap(([name, value]) =>
    value && SECRET_NAME.test(name) ? [value] : [],
  );
  return new Set([...fromEnvironment, ...Object.values(keys.read())].flatMap(spellings));
});

function spellings(secret: string): string[] {
  return secret.length < MIN_SECRET_LENGTH ? [] : [secret, JSON.stringify(secret).slice(1, -1)];
}

/** From now on, keeps `secret` out of the log, the model and the page. */
export function addSecret(secret: string): void {
  for (const spelling of spellings(secret)) known().add(spelling);
}

export function redact(text: string): string {
  let safe = text;
  for (const secret of known()) safe = safe.replaceAll(secret, REDACTED);
  return safe;
}

/** A key saved from the page. It never goes back there. */
export function savedKey(name: string): string | undefined {
  return keys.read()[name];
}

export function saveKey(name: string, value: string | undefined): void {
  const { [name]: _replaced, ...others } = keys.read();
  keys.write(value ? { ...others, [name]: value } : others);
  if (value) addSecret(value);
}
