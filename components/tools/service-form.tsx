import { type ReactNode, useState } from 'react';
import { api, refresh } from '@/components/client/api';
import { useAction } from '@/components/client/use-action';
import { useMessages } from '@/components/i18n';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Notice } from '@/components/ui/states';
import { messages } from './service-messages';

interface ServiceFormProps {
  /** The service's route, which takes PUT and DELETE, and POST at `/test`. */
  path: string;
  settings: object;
  forgettable: boolean;
  /** What to say after a test that passed. */
  works: string;
  /** Clears the secret's field, once the server has it. */
  onSaved(): void;
  children: ReactNode;
}

export function ServiceForm({ path, settings, forgettable, works, onSaved, children }: ServiceFormProps): ReactNode {
  const t = useMessages(messages);
  const [last, setLast] = useState<'save' | 'test' | 'forget'>();
  const action = useAction(
    async (kind: 'save' | 'test' | 'forget') => {
      setLast(kind);
      if (kind === 'test') return api('POST', `${path}/test`, settings);
      await (kind === 'save' ? api('PUT', path, settings) : api('DELETE', path));
      await refresh('/services');
      onSaved();
    },
    { inline: true },
  );
  const passed = !action.pending && !action.error && (last === 'save' || last === 'test');
  return (
    <form
      className="flex flex-col gap-4 p-4"
      onChange={() => setLast(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        void action.run('save');
      }}
    >
      {children}
      <ErrorNotice error={last && action.error} />
      {passed && <Notice tone="ok">{last === 'save' ? t.saved : works}</Notice>}
      <div className="flex gap-2">
        <Button type="submit" variant="primary">
          {t.save}
        </Button>
        <Button
          busy={action.pending && last === 'test'}
          onClick={(event) => event.currentTarget.form?.reportValidity() && action.run('test')}
        >
          {t.test}
        </Button>
        {forgettable && (
          <Button variant="ghost" className="ml-auto" onClick={() => action.run('forget')}>
            {t.forget}
          </Button>
        )}
      </div>
    </form>
  );
}
