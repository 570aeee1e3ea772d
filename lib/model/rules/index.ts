// The decider that needs no model. It keeps no state: each round it plays its skill again over the results in the prompt.

import type { Message } from '../../core/prompt';
import type { ToolResult } from '../../core/result';
import { inChinese } from '../../phrases';
import type { Decider, Reply } from '../decider';
import { create, move, remove, run } from './changing';
import { list, read, search } from './looking';
import { block, bullets, paragraphs } from './markdown';
import { withoutOpening } from './phrases';
import { CallFailed, type Request, type Skill, type Steps } from './skill';
import { diagnose } from './startup/diagnose';
import { checkNames } from './tables/naming';
import { summarise } from './tables/summary';

/** The first that takes a request has it. A command or a file's text may hold any words, so those two come first. */
const SKILLS: Skill[] = [run, create, checkNames, diagnose, summarise, move, remove, list, search, read];
/** No phrasing is longer, and the patterns are not made for pasted documents. */
const MAX_REQUEST_LENGTH = 4000;
/** Patterns with several optional gaps take very long to give up on a wide blank. */
const WIDE_BLANK = /\s{20}/;

/** It spends no tokens, and says so, or they would be estimated. */
export const rulesDecider: Decider = async ({ prompt }) => ({
  ...replyTo(prompt.messages),
  usage: { input: 0, output: 0 },
});

function replyTo(messages: Message[]): Reply {
  const start = Math.max(
    0,
    messages.findLastIndex((message) => message.role === 'user' && message.said !== undefined),
  );
  const request = requestOf(messages[start]);
  const since = messages.slice(start + 1);
  if (since.some((message) => message.role === 'assistant' && !message.calls.length))
    return answer(
      request.say(
        'I follow fixed rules, and have no other way to do this.',
        '我只按固定规则行事，没有别的办法完成这件事。',
      ),
    );
  for (const skill of request.text.length > MAX_REQUEST_LENGTH || WIDE_BLANK.test(request.text) ? [] : SKILLS) {
    const steps = skill(request);
    if (steps) return replay(steps, roundsIn(since), request);
  }
  return { ...answer(help(request)), replay: { help: true } };
}

const answer = (text: string): Reply => ({ text, reasoning: '', calls: [] });

function requestOf(message: Message | undefined): Request {
  const [said = '', attached] = ((message?.role === 'user' && message.said) || '').split(/\n\nAttached: (?=.*$)/);
  // An English sentence may name a Chinese file.
  const chinese = /\p{sc=Han}/u.test(said) && !/^[a-z']+ +(?:[a-z@"`]|\S+\.\w+$)/i.test(said);
  return { text: withoutOpening(said), attached: attached?.split(', ') ?? [], say: (en, zh) => (chinese ? zh : en) };
}

/** Each round's results, in the order of its calls. */
function roundsIn(messages: Message[]): ToolResult[][] {
  const rounds: ToolResult[][] = [];
  for (const message of messages) {
    if (message.role === 'assistant') rounds.push([]);
    if (message.role === 'tool') rounds.at(-1)?.push(message.result);
  }
  return rounds;
}

function replay(steps: Steps<string>, rounds: ToolResult[][], { say }: Request): Reply {
  try {
    let next = steps.next();
    for (const results of rounds) if (!next.done) next = steps.next(results);
    return next.done ? answer(next.value) : { ...answer(''), calls: next.value };
  } catch (error) {
    if (!(error instanceof CallFailed)) throw error;
    if (error.error.code === 'rejected')
      return answer(say('You rejected that, so I stopped.', '你拒绝了这一步，所以我停下了。'));
    return answer(
      paragraphs(say('That did not work:', '没有成功：'), block(say(error.message, inChinese(error.message)))),
    );
  }
}

function help({ say }: Request): string {
  return paragraphs(
    say(
      'I am `rules`: a set of fixed patterns, not an AI, and that request fits none of them. I can:',
      '我是 `rules`：一组固定的句式，不是 AI，这条请求不在其中。我可以：',
    ),
    bullets([
      say(
        'list, read and search files: `list files`, `read notes/todo.md`, `search for invoice`',
        '列出、读取和搜索文件：`列出文件`、`读取 notes/todo.md`、`搜索 发票`',
      ),
      say(
        'create, move and delete them: `create a.txt with hello`, `rename a.txt to b.txt`, `delete b.txt`',
        '创建、移动和删除文件：`创建 a.txt，内容是 你好`、`把 a.txt 重命名为 b.txt`、`删除 b.txt`',
      ),
      say('run a command: `run git status`', '运行命令：`运行 git status`'),
      say(
        'look into a Python or Node project: `why does this project not start?`',
        '排查 Python 或 Node 项目：`这个项目为什么启动不了？`',
      ),
      say('summarise a table: `summarise sales.xlsx`', '汇总表格：`汇总 sales.xlsx`'),
      say(
        'check a list of names: `check that the names in assets.csv are snake_case`',
        '检查命名：`检查 assets.csv 的名称是否符合 snake_case`',
      ),
    ]),
    say('For anything else, connect a model.', '其他任务请先连接一个模型。'),
  );
}
