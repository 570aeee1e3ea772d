import { expect, test } from 'vitest';
import { checkHost, isPublicAddress, isSameSite, webUrl } from './address';

const words = (text: string) => text.trim().split(/\s+/);

test.each(words('1.1.1.1 172.32.0.1 100.128.0.1 223.5.5.5 2606:4700::1111 64:ff9b::101:101'))(
  '%s is public',
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each(
  words(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.255.0.1 169.254.169.254 172.16.0.1 172.31.255.255 192.0.0.192
    192.0.2.1 192.168.1.1 198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16 :: ::1 ::7f00:1 ::ffff:127.0.0.1
    ::ffff:a00:1 64:ff9b::7f00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 2001:db8::1 fc00::1 fd00:ec2::254 fe80::1%eth0 fec0::1 ff02::1 1.1 x`),
)('%s is not', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(
  words(
    '127.1 2130706433 0x7f.1 0177.0.0.1 ①②⑦.0.0.1 [::ffff:127.0.0.1] LOCALHOST. a.localhost printer.local db.internal wiki',
  ),
)('the host %s is refused as written', (host) => {
  expect(() => checkHost(webUrl(`http://${host}/`), [])).toThrow(/private address/);
});

test('a grant covers one host and one port', () => {
  const check = (url: string) => () => checkHost(webUrl(url), ['10.0.0.5:8080']);
  expect(check('http://10.0.0.5:8080/a')).not.toThrow();
  expect(check('https://example.com')).not.toThrow();
  for (const url of ['http://10.0.0.5', 'http://10.0.0.5:808', 'http://10.0.0.50:8080'])
    expect(check(url)).toThrow(/private/);
});

test('only web addresses are taken', () => {
  expect(webUrl(' example.com:8443/a#b').href).toBe('https://example.com:8443/a');
  for (const url of ['file:///etc/hosts', 'data:text/plain,x', 'ftp://example.com'])
    expect(() => webUrl(url)).toThrow(/Only http/);
  expect(() => webUrl('https://example.com@example.org')).toThrow(/user name/);
  expect(() => webUrl('not a url')).toThrow(/not a web address/);
});

test('a site includes its www and its https, and nothing more', () => {
  const same = (from: string, to: string) => isSameSite(new URL(from), new URL(to));
  expect(same('http://example.com', 'https://www.example.com/a')).toBe(true);
  for (const to of ['http://example.com', 'https://a.example.com', 'https://example.com:444'])
    expect(same('https://example.com', to)).toBe(false);
});
