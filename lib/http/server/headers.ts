import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** If an answer of the API is ever opened as a page, such as a file of the workspace, it can do nothing. */
const API_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

const HEADERS = Object.entries({
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
});

export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  for (const [name, value] of HEADERS) response.setHeader(name, value);
  if (request.url?.startsWith('/api/')) return void response.setHeader('content-security-policy', API_POLICY);
  const nonce = randomBytes(16).toString('base64');
  const policy = pagePolicy(nonce, dev);
  response.setHeader('content-security-policy', policy);
  // Next takes the nonce for its scripts from the first, and the layout from the second.
  request.headers['content-security-policy'] = policy;
  request.headers['x-nonce'] = nonce;
}

/** The page loads nothing from elsewhere, so what a model writes cannot send anything out through it. */
function pagePolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ''}`,
    // Menus and virtual lists are placed by inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    'frame-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
