import { type ReactNode, useEffect, useState } from 'react';
import { ApiError, api, useToken } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { defineMessages, useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/states';
import { Logo } from './logo';

const messages = defineMessages({
  en: {
    title: 'Pair this browser',
    why: 'Reins can change your files, so it answers only browsers that you have paired. Open the link that it printed in the terminal, or paste its token here.',
    token: 'Access token',
    inFile: (path: string) => `The token is in the file ${path}`,
    inVariable: 'The token is the value of REINS_TOKEN that Reins was started with.',
    wrong: 'That is not the token of this Reins. Copy it again, whole.',
    pair: 'Pair',
  },
  zh: {
    title: '配对此浏览器',
    why: 'Reins 可以修改你的文件，因此只响应已配对的浏览器。请打开它在终端中显示的链接，或在此粘贴令牌。',
    token: '访问令牌',
    inFile: (path) => `令牌保存在文件 ${path} 中`,
    inVariable: '令牌是启动 Reins 时 REINS_TOKEN 的值。',
    wrong: '这不是此 Reins 的令牌，请重新完整复制。',
    pair: '配对',
  },
});

const tokenInLink = (link: string): string | undefined => link.match(/#token=([^&]+)/)?.[1];

/** Keeps the token of a pairing link, and takes it out of the address bar and the history. */
export function pairByLink(): void {
  const token = tokenInLink(location.hash);
  if (!token) return;
  useToken.setState({ token: decodeURIComponent(token) });
  history.replaceState(null, '', location.pathname);
}

/** Asks the server to pair its owner's browser, and otherwise asks the user for the token. */
export function Pairing(): ReactNode {
  const t = useMessages(messages);
  const [refusal, setRefusal] = useState<ApiError>();
  const [typed, setTyped] = useState('');
  useEffect(() => {
    api<{ token: string }>('POST', '/pair').then(({ token }) => useToken.setState({ token }), setRefusal);
  }, []);
  const pair = useAction(
    async () => {
      const inLink = tokenInLink(typed);
      const token = inLink ? decodeURIComponent(inLink) : typed.trim();
      // A header holds only ASCII.
      const response =
        /^[ -~]+$/.test(token) &&
        (await fetch('/api/sessions?limit=1', { headers: { authorization: `Bearer ${token}` } }));
      if (!response || response.status === 401) throw new ApiError(401, t.wrong);
      useToken.setState({ token });
    },
    { inline: true },
  );
  if (!refusal) return null;
  const file = refusal.message.match(/in the file (.+)\.$/)?.[1];
  return (
    <main className="mx-auto flex h-dvh max-w-md flex-col justify-center gap-4 px-6 pb-[10dvh]">
      <title>{`${t.title} · Reins`}</title>
      <Logo className="size-9" />
      <h1 className="font-semibold text-xl">{t.title}</h1>
      <p className="text-muted">{t.why}</p>
      {refusal.status === 401 ? (
        <form action={() => void pair.run()} className="flex flex-col gap-3">
          <Field label={t.token} hint={file ? t.inFile(file) : t.inVariable}>
            <Input type="password" required autoFocus value={typed} onChange={({ target }) => setTyped(target.value)} />
          </Field>
          <ErrorNotice error={pair.error} />
          <Button type="submit" variant="primary" busy={pair.pending}>
            {t.pair}
          </Button>
        </form>
      ) : (
        <ErrorNotice error={refusal} onRetry={() => location.reload()} />
      )}
    </main>
  );
}
