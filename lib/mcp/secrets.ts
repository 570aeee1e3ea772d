import { isAbsolute } from 'node:path';
import { addSecret, REDACTED } from '../store/secrets';
import type { Launch } from './launch';

const SECRET_NAME = /key|token|secret|passw|pwd|auth(?!or(?!iz))|credential|cookie|(^|_)(pat|pass)$/i;
/** A name that ends so is an ordinary setting. Hiding a project's id would mangle every text that holds it. */
const SETTING_NAME =
  /(path|file|dir|url|host|proxy|mode|type|method|enabled|max_tokens|user|name|email|id|region|project|model|version|agent)$/i;
/** Under any other name, a secret is known by its look: long, unbroken, and more than lower-case words. */
const LOOKS_SECRET = /^(?=.*[\dA-Z])(?=.*[a-zA-Z])[^\s@]{12,}$/;
/** Their values can have that look, as `Asia/Shanghai` does. A name that also says `secret` or the like still counts. */
const PLACE_NAME = /(^|[_-])(tz|timezone|zone|lang|locale|db|database|schema|table|bucket|branch|repo)$/i;
/** Hiding anything shorter would spoil more than it keeps. */
const MIN_LENGTH = 6;
/** Some hosted servers put the key in the address, as a long segment with digits. */
const KEY_IN_PATH = /^(?=.*\d)[\w=-]{20,}$/;

/** Keeps what may be secret in `launch` out of the log, and returns a function that hides it in that server's own words. */
export function guardSecrets(launch: Launch): (text: string) => string {
  const secrets = [...new Set(secretsOf(launch))].filter(({ length }) => length >= MIN_LENGTH);
  secrets.sort((a, b) => b.length - a.length).forEach(addSecret);
  return (text) => secrets.reduce((safe, secret) => safe.replaceAll(secret, REDACTED), text);
}

function secretsOf(launch: Launch): string[] {
  if (launch.transport !== 'stdio') return [...inUrl(launch.url), ...Object.entries(launch.headers).flatMap(inSetting)];
  const inArguments = launch.args.flatMap((argument, at) => {
    const before = launch.args[at - 1] ?? '';
    const [, name, value = argument] = /^([\w-]+)(?:=|: ?(?!\/\/))(.*)$/.exec(argument) ?? [];
    const label = name ?? (before.startsWith('-') && !argument.startsWith('-') && !before.includes('=') ? before : '');
    return SECRET_NAME.test(label) ? inSetting([label, value]) : inUrl(value);
  });
  return [...inArguments, ...Object.entries(launch.env).flatMap(inSetting)];
}

function inSetting([name, value]: [string, string]): string[] {
  const bare = value.replace(/^(bearer|basic|token) +/i, '');
  if (SETTING_NAME.test(name)) return inUrl(value);
  if (SECRET_NAME.test(name)) return [value, bare];
  if (value.includes('://')) return inUrl(value);
  return LOOKS_SECRET.test(bare) && !PLACE_NAME.test(name) && !isAbsolute(bare) ? [bare] : [];
}

function inUrl(text: string): string[] {
  const url = URL.parse(text);
  if (!url?.host) return [];
  const inPath = url.pathname.split('/').filter((segment) => KEY_IN_PATH.test(segment));
  return [url.password, ...inPath, ...[...url.searchParams].flatMap(inSetting)];
}
