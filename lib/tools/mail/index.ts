import type { ToolModule } from '../tool';
import { sendEmail } from './send-email';

export const mail: ToolModule = {
  name: 'mail',
  description: 'Send email through your own SMTP server',
  offered: /\b(e-?mail(s|ed|ing)?|mail|smtp)\b|\w@[\w-]+\.[a-z]|邮件|邮箱|电邮|抄送|发信/i,
  tools: [sendEmail],
};
