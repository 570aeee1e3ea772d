const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'";

/**
 * A page for a sandboxed frame, which already runs no script. The policy stops every load. What no policy covers is
 * taken out: a refresh, a nested frame, and the links and hints that make a browser look up a host.
 */
export function inertHtml(html: string): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const element of page.querySelectorAll(
    'script, link, base, meta[http-equiv], iframe, frame, object, embed, template',
  ))
    element.remove();
  for (const link of page.querySelectorAll('a, area')) {
    link.removeAttribute('href');
    link.removeAttribute('xlink:href');
  }
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${page.documentElement.outerHTML}`;
}
