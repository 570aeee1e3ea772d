// Creating, moving and deleting files, and running commands.
import { posix } from 'node:path';
import { block, code, paragraphs } from './markdown';
import { firstMatch, folderIn, pathIn, pathsIn, quotedIn, unquoted, withoutEnding } from './phrases';
import { attempt, call, dataOf, type Listing, type Request, type Skill, type Steps } from './skill';

const CREATE_WITH_TEXT = [
  /^(?:create|make|write|add|save)(?: an?| the)?(?: new)?(?: text)?(?: file)?(?: called| named)? (?<path>"[^"]+"|\S+?)(?::|,? (?:with(?: the)?(?: text| contents?| words)?|containing|saying|that says):?)\s+(?<content>.+)$/is,
  /^(?:write|save|put) (?<content>["'`“].*["'`”]|\S+(?: \S+)?) (?:to|into|in|as)(?: an?| the)?(?: new)?(?: file)?(?: called| named)? (?<path>\S+\.\w+)\.?$/is,
  /^(?:创建|新建|建)(?:一个|个)?(?:名为|叫)?(?:文件)?\s*(?<path>.+?)\s*(?:的?文件)?[，,\s]*(?:内容[是为]?|写入|写上|里面写)[:：]?\s*(?<content>.+)$/s,
  /^(?:把|将)\s*(?<content>["“「].*["”」]|[\w ]+?)\s*(?:写入到?|写到|写进|保存到|保存为)\s*(?<path>.+?)\s*[里中]?。?$/s,
];
const CREATE_EMPTY = [
  /^(?:create|make|add|new)(?: an?| the)?(?: new| empty)* file(?: called| named)? (?<path>.+)$/i,
  /^(?:create|touch)(?: an empty)? (?<path>\S+\.\w+)$/i,
  /^(?:创建|新建)(?:一个|个)?空?的?(?:文件|名为|叫)?\s*(?<path>\S+\.\w+)\s*(?:的?空?文件)?$/,
];
const CREATE_FOLDER = [
  /^(?:(?:create|make|add)(?: an?| the)?(?: new)? (?:folder|directory)(?: called| named)?|mkdir) (?<path>.+)$/i,
  /^(?:创建|新建)(?:一个|个)?(?:文件夹|目录)\s*(?<path>.+)$/,
  /^(?:创建|新建)(?:一个|个)?(?:名为|叫)?\s*(?<path>.+?)\s*的?(?:文件夹|目录)$/,
];
/** Needs no quoting inside double quotes, in any shell. */
const SIMPLE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ ./-]*$/u;

export const create: Skill = (request) => {
  const short = withoutEnding(request.text);
  const folder = pathIn(firstMatch(short, CREATE_FOLDER)?.path ?? '');
  if (folder) return SIMPLE_NAME.test(folder) ? ran(`mkdir "${folder}"`, request) : undefined;
  const match = firstMatch(request.text, CREATE_WITH_TEXT) ?? firstMatch(short, CREATE_EMPTY);
  const path = pathIn(match?.path ?? '');
  const words = match?.content ?? '';
  const quoted = quotedIn(withoutEnding(words));
  // "Write a report with charts" and "write a poem to a.txt" ask for words that only a model can find.
  if (
    !path ||
    !/[./]|file|文件/i.test(path + request.text.slice(0, 20)) ||
    (!quoted && /^(?:an?|the|some) /.test(words))
  )
    return undefined;
  return created(path, quoted ?? words, request);
};

function* created(path: string, content: string, { say }: Request): Steps<string> {
  const made = yield* call<{ path: string; bytes: number }>('write_file', { path, content: content && `${content}\n` });
  return say(`Wrote ${code(made.path)} (${made.bytes} bytes).`, `已写入 ${code(made.path)}（${made.bytes} 字节）。`);
}

const MOVE = [
  /^(?:move|rename) (?<from>.+?) (?:to|into|as) (?<to>.+)$/i,
  /^mv (?<from>\S+) (?<to>\S+)$/,
  /^(?:把|将)\s*(?<from>.+?)\s*(?:移动|移|挪|重命名|改名|更名|的名字改)[到至为成入]\s*(?<to>.+?)\s*[里下中]?$/,
  /^(?:移动|重命名)\s*(?<from>.+?)\s*[到至为成]\s*(?<to>.+)$/,
];

export const move: Skill = (request) => {
  const match = firstMatch(withoutEnding(request.text), MOVE);
  const [from, to] = [pathIn(match?.from ?? ''), match?.to && folderIn(match.to)];
  if (!from || !to) return undefined;
  // A new name keeps the file in its folder. A move to a name without an extension means a folder.
  if (/^rename|重命名|名字改|改名|更名/i.test(request.text))
    return moved(from, to.includes('/') ? to : posix.join(posix.dirname(from), to), request);
  const intoFolder = !/^mv/.test(request.text) && posix.extname(from) && !posix.extname(to) && !to.endsWith('/');
  return moved(from, intoFolder ? `${to}/` : to, request);
};

function* moved(from: string, to: string, { say }: Request): Steps<string> {
  const done = yield* call<{ from: string; to: string }>('move_file', { from, to });
  return say(`Moved ${code(done.from)} to ${code(done.to)}.`, `已将 ${code(done.from)} 移到 ${code(done.to)}。`);
}

const DELETE = [
  /^(?:delete|remove|erase|rm(?: -[rf]+)?|trash|get rid of) (?<paths>.+)$/i,
  /^(?:删除|删掉|移除|删了)(?:一下)?\s*(?<paths>.+)$/,
  /^(?:把|将)\s*(?<paths>.+?)\s*(?:删除|删掉|删|移除)掉?了?$/,
];

export const remove: Skill = (request) => {
  const phrase = firstMatch(withoutEnding(request.text), DELETE)?.paths;
  const paths = phrase ? pathsIn(phrase) : undefined;
  return paths && removed(paths, request);
};

function* removed(paths: string[], { say }: Request): Steps<string> {
  const results = yield paths.map((path) => ({ tool: 'delete_file', args: { path } }));
  const lines = results.map((result, i) => {
    const path = code(result.status === 'ok' ? dataOf<{ path: string }>(result).path : (paths[i] ?? ''));
    if (result.status === 'ok') return say(`Deleted ${path}.`, `已删除 ${path}。`);
    if (result.error.code === 'rejected') return say(`Kept ${path}, as you chose.`, `按你的选择，保留了 ${path}。`);
    return paragraphs(say(`Could not delete ${path}:`, `无法删除 ${path}：`), block(result.error.message));
  });
  return paragraphs(...lines);
}

const RUN = [
  /^(?:run|execute|exec)(?: the| this)?(?: shell)?(?: command)?:?\s+(?<command>.+)$/is,
  /^\$ (?<command>.+)$/s,
  /^(?:运行|执行|跑)(?:一下|下)?(?:命令)?[:：]?\s*(?<command>.+?)\s*(?:这个命令|命令)?。?$/s,
];
const TESTS = /^(?:(?:all )?(?:the |my |our )?(?:unit )?tests|(?:单元)?测试)$/i;

export const run: Skill = (request) => {
  const phrase = firstMatch(request.text, RUN)?.command;
  if (!phrase) return undefined;
  if (TESTS.test(withoutEnding(phrase))) return tested(request);
  // Only backticks and typographic quotes are the sentence's own. Straight ones may be the shell's.
  const quoted = /^[`“]|^"[^"]* /.test(phrase) ? quotedIn(withoutEnding(phrase)) : undefined;
  const command = quoted ?? phrase.replace(/,? (?:please|for me)[.?]?$/i, '');
  if (!quoted && /^(?:an?|my|our|me|through|it|some)\s|^\p{sc=Han}+$/iu.test(command)) return undefined;
  if (!quoted && /^run (?:the|this) (?!(?:shell )?command)/i.test(request.text)) return undefined;
  const interpreter = /^[\w/-][\w./-]*\.(?:(py)|[cm]?js)$/.exec(unquoted(command));
  return ran(interpreter ? `${interpreter[1] ? PYTHON : 'node'} ${command}` : command, request);
};

export const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

function* tested(request: Request): Steps<string> {
  const { entries } = yield* call<Listing>('list_files', { recursive: true });
  if (entries.includes('package.json')) return yield* ran('npm test', request);
  if (entries.some((path) => /(^|\/)test_[^/]*\.py$|_test\.py$/.test(path)))
    return yield* ran(`${PYTHON} -m pytest`, request);
  return request.say(
    'I found no package.json and no Python tests. Tell me the command, as in `run make test`.',
    '没有找到 package.json 或 Python 测试。请告诉我命令，例如 `运行 make test`。',
  );
}

function* ran(command: string, { say }: Request): Steps<string> {
  const result = yield* attempt('run_command', { command });
  const { exitCode, output } = (result.data ?? dataOf(result)) as { exitCode: number | null; output: string };
  const ending =
    exitCode === null
      ? say('The command was stopped.', '命令已被终止。')
      : say(`The command exited with code ${exitCode}.`, `命令的退出码为 ${exitCode}。`);
  return paragraphs(ending, output.trim() ? block(output) : say('It printed nothing.', '没有输出。'));
}
