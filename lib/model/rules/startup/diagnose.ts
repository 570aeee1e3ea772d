// "Why does this project not start?" It reads the project, and runs nothing.

import { posix } from 'node:path';
import { counted } from '../../../core/text';
import { bullets, code, paragraphs } from '../markdown';
import { attempt, call, choose, type FilePage, type Listing, type Request, type Skill, type Steps } from '../skill';
import { diagnoseNode } from './node';
import type { Diagnosis, Project } from './project';
import { diagnosePython } from './python';

const ASKS =
  /(?:\bnot|n['’]t|\bcannot|\bwont|\bfail(?:s|ing|ed)? to|\bunable to) (?:\S+ ){0,3}(?:start|run|launch|boot)(?:n?ing)?\b|\b(?:crash|fail)\w* (?:on|at) (?:start|launch)|^diagnose\b|wrong with (?:this|the|my) (?:project|app)\b|(?:启动|运行|跑)(?:不了|不起来|失败|报错)|(?:无法|不能|没法|不)(?:启动|运行)|起不来/i;
const MANIFEST = /(^|\/)(package\.json|requirements\.txt|pyproject\.toml|Pipfile|setup\.py)$/;
const SOURCE = /\.(py|[cm]?[jt]s)$/;

export const diagnose: Skill = (request) =>
  ASKS.test(request.text) && !/^(?:search|grep|搜索)/i.test(request.text) ? diagnosed(request) : undefined;

function* diagnosed(request: Request): Steps<string> {
  const { say } = request;
  // The likeliest entry first. The listing then corrects a wrong guess.
  const guess =
    /[\w./-]+\.(?:py|[cm]?js)\b/.exec(request.text)?.[0] ??
    (/\b(node|npm)\b/i.test(request.text) ? 'index.js' : 'main.py');
  const guessed = yield* attempt('read_file', { path: guess });
  const everything = yield* call<Listing>('list_files', { recursive: true });
  const folders = projectFolders(everything.entries);
  if (!folders.length)
    return say('I found no Python or Node project in this workspace.', '这个工作区里没有找到 Python 或 Node 项目。');
  const named = folders.filter((folder) => folder !== '.' && request.text.includes(posix.basename(folder)));
  const chosen = yield* choose(
    say('Which project?', '哪个项目？'),
    named.length ? named : folders.includes('.') ? ['.'] : folders,
  );
  const folder = posix.join(chosen, '.');
  const { entries, truncated } =
    everything.truncated && folder !== '.'
      ? yield* call<Listing>('list_files', { path: folder, recursive: true })
      : everything;
  const paths = new Set(entries.filter((path) => folder === '.' || path.startsWith(`${folder}/`)));
  const project: Project = { folder, paths, texts: new Map(), partial: !!truncated, say };
  if (guessed.status === 'ok') {
    const page = guessed.data as FilePage;
    if (paths.has(page.path) && !page.nextOffset) project.texts.set(page.path, page.content);
  }
  if (request.text.includes(guess) && paths.has(guess)) project.entry = guess;
  const isNode = project.entry
    ? !guess.endsWith('.py')
    : paths.has(posix.join(folder, 'package.json'))
      ? !project.texts.has('main.py')
      : ![...paths].some((path) => path.endsWith('.py'));
  return report(project, yield* isNode ? diagnoseNode(project) : diagnosePython(project));
}

/** The folders with a manifest or, if there are none, the shallowest ones with source files. */
function projectFolders(paths: string[]): string[] {
  const foldersOf = (pattern: RegExp): string[] => [
    ...new Set(paths.filter((path) => pattern.test(path)).map(posix.dirname)),
  ];
  const declared = foldersOf(MANIFEST);
  if (declared.length) return declared;
  const folders = foldersOf(SOURCE);
  return folders.filter(
    (folder) => !folders.some((other) => other !== folder && (other === '.' || folder.startsWith(`${other}/`))),
  );
}

function report({ texts, partial, say }: Project, { entry, faults, start }: Diagnosis): string {
  const from = entry ? say(`, starting from ${code(entry)}`, `（入口是 ${code(entry)}）`) : '';
  return paragraphs(
    say(
      `I read ${counted(texts.size, 'file')}${from}, and found ${faults.length ? `${counted(faults.length, 'problem')}:` : 'no missing file or undeclared dependency.'}`,
      `我读了 ${texts.size} 个文件${from}，${faults.length ? `发现 ${faults.length} 个问题：` : '没有发现缺失的文件或未声明的依赖。'}`,
    ),
    bullets(faults),
    partial &&
      say(
        'Part of the project was too large to read, or could not be read.',
        '项目有一部分太大或无法读取，没有检查到。',
      ),
    !faults.length &&
      say(
        `The fault may show only when it runs. To see the error, send ${code(`run ${start}`)}.`,
        `问题可能要运行时才出现。发送 ${code(`运行 ${start}`)} 可以看到报错。`,
      ),
  );
}
