import { type ChangeEvent, type ReactNode, useState } from 'react';
import { useMessages } from '@/components/i18n';
import { Field, Input, Select } from '@/components/ui/field';
import type { MailSummary } from '@/lib/mail/settings';
import { ServiceForm } from './service-form';
import { messages } from './service-messages';

type Security = MailSummary['security'];
const USUAL_PORTS: Record<Security, string> = { tls: '465', starttls: '587', none: '25' };

export function MailForm({ saved }: { saved?: MailSummary }): ReactNode {
  const t = useMessages(messages);
  const [form, setForm] = useState({
    from: saved?.from ?? '',
    host: saved?.host ?? '',
    port: String(saved?.port ?? USUAL_PORTS.tls),
    security: saved?.security ?? 'tls',
    user: saved?.user ?? '',
    password: '',
  });
  const bind = (name: keyof typeof form): { value: string; onChange(event: ChangeEvent<HTMLInputElement>): void } => ({
    value: form[name],
    onChange: ({ target }) => setForm({ ...form, [name]: target.value }),
  });
  const secure = (security: Security): void =>
    setForm({ ...form, security, port: form.port === USUAL_PORTS[form.security] ? USUAL_PORTS[security] : form.port });
  const options = [
    { value: 'tls', label: 'TLS' },
    { value: 'starttls', label: 'STARTTLS' },
    { value: 'none', label: t.none },
  ] as const;
  return (
    <ServiceForm
      path="/services/mail"
      settings={{ ...form, port: Number(form.port) }}
      forgettable={!!saved}
      works={t.mailWorks}
      onSaved={() => setForm((now) => ({ ...now, password: '' }))}
    >
      <Field label={t.from}>
        <Input required placeholder="Ada <ada@example.com>" {...bind('from')} />
      </Field>
      <div className="grid grid-cols-2 gap-4 sm:grid-cols-4">
        <Field label={t.host} className="col-span-2">
          <Input required placeholder="smtp.example.com" {...bind('host')} />
        </Field>
        <Field label={t.security}>
          <Select<Security> value={form.security} options={options} onChange={secure} />
        </Field>
        <Field label={t.port}>
          <Input required type="number" min={1} max={65_535} {...bind('port')} />
        </Field>
        <Field label={t.user} className="col-span-2">
          <Input {...bind('user')} />
        </Field>
        <Field label={t.password} hint={t.passwordHint} className="col-span-2">
          <Input
            type="password"
            autoComplete="new-password"
            placeholder={saved?.hasPassword ? t.kept : undefined}
            {...bind('password')}
          />
        </Field>
      </div>
    </ServiceForm>
  );
}
