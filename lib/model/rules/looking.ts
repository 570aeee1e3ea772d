// Listing, reading and searching.

import { posix } from 'node:path';
import { counted, escapeRegExp } from '../../core/text';
import { block, bullets, code, paragraphs } from './markdown';
import { firstMatch, folderIn, pathsIn, quotedIn, unquoted, withoutEnding } from './phrases';
import { attempt, call, dataOf, type FilePage, type Listing, type Request, type Skill, type Steps } from './skill';
import { isTable } from './tables/find';
import { summaryOf } from './tables/summary';

const LIST = [
  /^(?:ls|dir|tree)(?: -\w+)?(?: (?<folder>.+))?$/i,
  /^(?:list|show|display|find|see)(?: me)?(?: all)?(?: of)?(?: the| my)?(?: (?<type>\.?\w+))? (?:files|folders|everything)(?: recursively)?(?: (?:in|under|inside|of|at))?(?: (?<folder>.+?))??(?: recursively)?$/i,
  /^(?:what|which)(?: (?<type>\.?\w+))? files (?:are|do (?:i|we|you) have)(?: there)?(?: (?:in|under))?(?: (?<folder>.+))?$/i,
  /^what(?:['’]s| is) (?:in )?(?<folder>here|(?:this|the|my) (?:folder|directory|workspace|project))$/i,
  /^list(?: the contents of)?(?: (?<folder>.+))?$/i,
  /^(?:列出|列一下|列举|显示|查看|看看|看一下|看下)(?:一下)?\s*(?<folder>.*?)\s*(?:[里下中]面?)?的?(?:都?有哪些|都?有什么|所有的?|全部的?)?\s*(?<type>(?<=[的有部出])\s*\.?[a-z]+)?\s*文件(?:列表)?$/i,
  /^(?<folder>.*?)\s*(?:[里下中]面?)?都?有(?:哪些|什么)文件$/,
  /^(?:看看|看一下|看下)?\s*(?<folder>.*(?:目录|文件夹|工作区))[里下中]?面?都?有(?:什么|啥|哪些)(?:东西|内容)?$/,
  /^列出\s*(?<folder>.*)$/,
];
const EXTENSIONS: Record<string, string> = {
  python: 'py',
  javascript: 'js',
  typescript: 'ts',
  markdown: 'md',
  text: 'txt',
  excel: 'xls*',
  word: 'doc*',
};

export const list: Skill = (request) => {
  const match = firstMatch(withoutEnding(request.text), LIST);
  const path = match && folderIn(match.folder);
  // "查看 a.txt 文件" asks for the file.
  if (!path || (/\w\.\w+$/.test(path) && /^[查看显]/.test(request.text))) return undefined;
  const type = match.type?.trim().toLowerCase().replace(/^\./, '');
  if (type && !EXTENSIONS[type] && type.length > 4) return undefined;
  const recursive = /\b(all|everything|recursively|tree)\b|所有|全部/i.test(request.text);
  return listed(
    { path, ...(recursive && { recursive }), ...(type && { glob: `*.${EXTENSIONS[type] ?? type}` }) },
    request,
  );
};

function* listed(args: { path: string; recursive?: boolean; glob?: string }, { say }: Request): Steps<string> {
  const { entries, truncated } = yield* call<Listing>('list_files', args);
  const where = args.path === '.' ? say('The workspace', '工作区') : code(args.path);
  const like = args.glob ? say(` matching ${code(args.glob)}`, `（匹配 ${code(args.glob)}）`) : '';
  const count = say(counted(entries.length, 'entry', 'entries'), `${entries.length} 项`);
  return paragraphs(
    say(
      `${where} has ${truncated ? 'more than ' : ''}${count}${like}.`,
      `${where}里有${truncated ? '超过' : ''} ${count}${like}。`,
    ),
    bullets(entries.map(code)),
  );
}

const READ = [
  /^(?:read|open|cat|view|print|display|show|see|look at)(?: me)?(?: (?:the )?contents? of| what(?:['’]s| is) in)? (?<paths>.+)$/i,
  /^what(?:['’]s| is) in(?:side)? (?<paths>.+)$/i,
  /^what does (?<paths>.+) (?:say|contain)$/i,
  /^(?:读取|阅读|读|打开|查看|显示|看看|看)(?:一下|下)?\s*(?<paths>.+?)\s*(?:里?的内容)?$/,
  /^(?<paths>.+?)\s*(?:里面?|中)(?:写了|写的是|有|是)(?:什么|啥)(?:内容)?$/,
];

export const read: Skill = (request) => {
  const phrase = firstMatch(withoutEnding(request.text), READ)?.paths;
  const meansAttached =
    request.attached.length > 0 && /^(?:(?:this|it|these)(?: files?)?|这个?(?:文件)?)$/i.test(phrase ?? '');
  const paths = meansAttached ? request.attached : phrase ? pathsIn(phrase) : undefined;
  return paths && readAll(paths, request);
};

function* readAll(paths: string[], request: Request): Steps<string> {
  const parts: string[] = [];
  for (const path of paths) parts.push(yield* readOne(path, request));
  return paragraphs(...parts);
}

function* readOne(path: string, request: Request): Steps<string> {
  if (isTable(path) && !/\.(csv|tsv|jsonl|ndjson)$/i.test(path)) return yield* summaryOf(path, request);
  let result = yield* attempt('read_file', { path });
  if (result.status === 'error' && result.error.code === 'not_found') {
    const { entries } = yield* call<Listing>('list_files', { glob: `${posix.basename(path)}{,.*}` });
    if (entries.length === 1) result = yield* attempt('read_file', { path: entries[0] });
  }
  if (result.status === 'error' && result.error.message.includes('is a folder'))
    return yield* listed({ path }, request);
  const page = dataOf<FilePage>(result);
  const { say } = request;
  if (!page.content) return say(`${code(page.path)} is empty.`, `${code(page.path)} 是空文件。`);
  return paragraphs(
    say(`${code(page.path)}:`, `${code(page.path)} 的内容：`),
    block(page.content, /\.(\w+)$/.exec(page.path)?.[1]),
    !!page.nextOffset &&
      say(`The file goes on from line ${page.nextOffset}.`, `文件从第 ${page.nextOffset} 行起还有内容。`),
  );
}

const FIND_BY_NAME = [
  /^(?:find|locate|search for|look for)(?: the| a| all)? files? (?:called|named) (?<name>.+)$/i,
  /^(?:find|locate|where(?:['’]s| is))(?: the file)? (?<name>\S+\.[a-z]\w{0,4})$/i,
  /^(?:查找|搜索|找)(?:一下|出)?\s*(?:名为|名叫|叫)\s*(?<name>.+?)\s*的文件$/,
  /^(?<name>\S+\.[a-z]\w{0,4})\s*在哪[里儿]?$/i,
];
const SEARCH = [
  /^(?:(?:which|what) files?|(?:find|list|show)(?: me)?(?: all)?(?: the)? files(?: that| which)?) (?:contain(?:s|ing)?|mention(?:s|ing)?|ha(?:s|ve)|with) (?<words>.+)$/i,
  /^(?:search|look)(?: in| through)? (?!for )(?<folder>.+?) for (?<words>.+)$/i,
  /^(?:search|grep|look for|find)(?: for)? (?<words>["'`“].*["'`”]|.+?)(?: (?:in|under|inside) (?<folder>.+))?$/i,
  /^where (?:is|are) (?<words>.+) (?:used|mentioned|defined)$/i,
  /^(?:哪些|哪个)文件[里中]?(?:包含|含有|提到|有)了?\s*(?<words>.+)$/,
  /^(?:查找|搜索|找出|找)(?:一下)?(?:包含|含有|提到)\s*(?<words>.+?)\s*的文件$/,
  /^(?:在\s*(?<folder>.+?)\s*[里中下]面?\s*)?(?:搜索|查找|搜|找)(?:一下)?\s*(?<words>.+)$/,
];
/** More unquoted words than this are a task, such as "find out what went wrong". */
const MAX_BARE_WORDS = 3;

export const search: Skill = (request) => {
  const text = withoutEnding(request.text);
  const name = firstMatch(text, FIND_BY_NAME)?.name;
  if (name) return listed({ path: '.', glob: `*${unquoted(name)}*`.replace(/\*+/g, '*') }, request);
  const match = firstMatch(text, SEARCH);
  const words = match?.words?.replace(/^the (?:word|text|phrase|string) /i, '');
  const path = match && folderIn(match.folder?.replace(/^(?:(?:all |the |my )*files|(?:所有)?文件)$/i, ''));
  if (!words || !path || /^(?:the )?(?:web|internet)$/i.test(path)) return undefined;
  if (
    quotedIn(words) === undefined &&
    (words.split(/\s+/).length > MAX_BARE_WORDS || /^(?:out|me|an?|the) /i.test(words))
  )
    return undefined;
  return searched(unquoted(words), path, request);
};

function* searched(words: string, path: string, { say }: Request): Steps<string> {
  const pattern = escapeRegExp(words);
  const found = yield* call<{ matches: number; output: string; truncated?: boolean }>('search_files', {
    pattern,
    path,
  });
  if (!found.matches) return say(`No text file contains ${code(words)}.`, `没有文本文件包含 ${code(words)}。`);
  return paragraphs(
    say(
      `${code(words)} is on ${found.truncated ? 'more than ' : ''}${counted(found.matches, 'line')}:`,
      `${code(words)} 出现在${found.truncated ? '超过' : ''} ${found.matches} 行：`,
    ),
    block(found.output),
  );
}
