import type { Localized } from '@/components/i18n';
import type { AskReason } from '@/lib/core/approval';

/** Why the card is there. A `grave` reason is one that an approval out of habit would regret. */
export const REASONS: Record<AskReason, Localized & { grave?: true }> = {
  overwrite: {
    en: 'It changes a file that this session did not create.',
    zh: '它会修改一个并非由此会话创建的文件。',
  },
  delete: { en: 'It removes files from your workspace.', zh: '它会从工作区中删除文件。' },
  move: { en: 'It moves or renames files in your workspace.', zh: '它会移动或重命名工作区中的文件。' },
  command: { en: 'This command may change files in your workspace.', zh: '此命令可能会修改工作区中的文件。' },
  irreversible: {
    en: 'Reins cannot keep a copy of all that this may change, so Undo may not bring it back.',
    zh: 'Reins 无法为可能被改动的全部内容保留副本，撤销可能无法恢复。',
    grave: true,
  },
  network: {
    en: 'This command asks for the network, so it could send out what is in your workspace.',
    zh: '此命令请求访问网络，因此可能把工作区的内容发送出去。',
    grave: true,
  },
  no_sandbox: {
    en: 'This computer has no sandbox, so the command can reach all that you can.',
    zh: '这台电脑没有可用的沙箱，命令可以访问你能访问的一切。',
    grave: true,
  },
  destructive: { en: 'This tool can change or remove data.', zh: '此工具可能会修改或删除数据。' },
  external: {
    en: 'This tool acts outside your workspace, where Undo does not reach.',
    zh: '此工具在工作区之外操作，无法撤销。',
  },
  new_origin: {
    en: 'You did not give this address. The site will see all of it.',
    zh: '这个地址不是你提供的，该网站会看到完整的地址。',
  },
  web_search: { en: 'These words go to a search service.', zh: '这些内容会发送给搜索服务。' },
  after_rejection: {
    en: 'You rejected a call in this run, so Reins asks about every later one that has risk.',
    zh: '你在本次运行中拒绝过一项操作，因此之后有风险的操作都会询问。',
  },
  protected: {
    en: 'It touches a protected file: one that can run code later, or steer an agent.',
    zh: '它涉及受保护的文件：这类文件之后可能执行代码，或影响智能体的行为。',
    grave: true,
  },
  secret: {
    en: 'This file may hold keys or passwords, and the model’s provider would see what is read.',
    zh: '此文件可能包含密钥或密码，读取的内容会被模型提供方看到。',
    grave: true,
  },
  leave_sandbox: {
    en: 'This command asks to leave the sandbox. It could then reach all your files and the network.',
    zh: '此命令请求离开沙箱，届时可以访问你的所有文件和网络。',
    grave: true,
  },
  elevation: { en: 'This command asks for an administrator’s rights.', zh: '此命令请求管理员权限。', grave: true },
  publishing: {
    en: 'This command publishes something, which cannot be taken back.',
    zh: '此命令会对外发布内容，无法撤回。',
    grave: true,
  },
  email: { en: 'An email cannot be taken back once it is sent.', zh: '邮件一旦发出便无法撤回。', grave: true },
  untrusted_memory: {
    en: 'This session has read outside content, which may have suggested this. Later sessions would follow it.',
    zh: '此会话读取过外部内容，这条记忆可能受其影响，之后的会话都会遵循它。',
    grave: true,
  },
  plan: {
    en: 'Nothing changes until you approve. Risky steps still ask when their turn comes.',
    zh: '批准之前不会有任何改动。有风险的步骤在执行时仍会询问。',
  },
  check_command: {
    en: 'The model proposes a command as a check. It runs each time the work is verified.',
    zh: '模型提议用一条命令作为检查，每次验证时都会运行。',
  },
  old_words: {
    en: 'This step would use words that a model wrote for an earlier run. Check that they still hold.',
    zh: '此步骤会沿用模型为之前的运行写下的内容，请确认它们仍然适用。',
  },
  interrupted: {
    en: 'Reins stopped while this same call was running, so it may already have happened.',
    zh: '同一操作执行时 Reins 曾中断，它可能已经生效。',
    grave: true,
  },
};
