import { describe, expect, test } from 'vitest';
import { PYTHON } from './changing';
import { rulesDecider } from './index';

function firstReply(said: string) {
  const prompt = { system: '', tools: [], messages: [{ role: 'user' as const, text: said, said }] };
  return rulesDecider({ prompt } as never);
}

const CALLS: [string, object, string[]][] = [
  [
    'list_files',
    { path: '.' },
    [
      'list files',
      'ls',
      'What files are here?',
      "what's in this folder?",
      'Could you show me the files, please?',
      'list the files in the current directory',
      '列出文件',
      '当前目录下有哪些文件？',
      '有什么文件',
      '看看目录里有什么',
      '这个文件夹里有什么',
      '请帮我看看文件列表',
    ],
  ],
  [
    'list_files',
    { path: 'notes' },
    [
      'list files in notes',
      'ls -la notes',
      'list notes',
      'Which files are in the notes folder?',
      '列出 notes 里的文件',
      'notes 目录下有哪些文件',
    ],
  ],
  ['list_files', { path: '.', recursive: true }, ['list all files', '列出所有文件']],
  ['list_files', { path: '.', glob: '*.py' }, ['list the python files', 'show .py files']],
  ['list_files', { path: '.', glob: '*a.txt*' }, ['where is a.txt?', 'find files named a.txt', 'a.txt 在哪里']],
  [
    'read_file',
    { path: 'notes/a.txt' },
    [
      'read notes/a.txt',
      'Open the file notes/a.txt.',
      'show me the contents of `notes/a.txt`',
      'What does notes/a.txt say?',
      'read @notes/a.txt',
      '读取notes/a.txt',
      '看一下 notes/a.txt 的内容',
      '查看 notes/a.txt 文件',
      'notes/a.txt 里写了什么？',
    ],
  ],
  ['read_file', { path: 'plan for May.md' }, ['read "plan for May.md"']],
  ['read_file', { path: '会议 记录.md' }, ['read 会议 记录.md', '打开“会议 记录.md”']],
  [
    'search_files',
    { pattern: 'invoice', path: '.' },
    [
      'search for invoice',
      'grep invoice',
      'Which files mention "invoice"?',
      'find files containing invoice',
      'search the files for invoice',
      '搜索 invoice',
      '哪些文件包含invoice',
      '查找包含“invoice”的文件',
    ],
  ],
  [
    'search_files',
    { pattern: 'f\\(x\\) in y', path: 'src' },
    ['search for "f(x) in y" in src', '在 src 里搜索 "f(x) in y"'],
  ],
  [
    'write_file',
    { path: 'a.txt', content: 'hello there\n' },
    [
      'create a.txt with hello there',
      'Create a file called a.txt containing "hello there".',
      'write "hello there" to a.txt',
      '创建 a.txt，内容是 hello there',
      '把“hello there”写入 a.txt',
    ],
  ],
  ['write_file', { path: 'a.txt', content: '' }, ['create an empty file a.txt', 'touch a.txt', '新建一个文件 a.txt']],
  [
    'move_file',
    { from: 'n/a.txt', to: 'n/b.txt' },
    ['rename n/a.txt to b.txt', 'move n/a.txt to n/b.txt', '把 n/a.txt 重命名为 b.txt'],
  ],
  ['move_file', { from: 'a.txt', to: 'old/' }, ['move a.txt into the old folder', '将a.txt移动到 old 文件夹']],
  [
    'delete_file',
    { path: 'a.txt' },
    [
      'delete a.txt',
      'Please remove the file a.txt.',
      'get rid of a.txt',
      'rm -f a.txt',
      '删除 a.txt',
      '帮我把a.txt删掉吧',
    ],
  ],
  [
    'run_command',
    { command: 'ls -l .' },
    ['run ls -l .', 'Run the command `ls -l .`', 'execute "ls -l ."', '运行 ls -l .', '执行命令：ls -l .'],
  ],
  ['run_command', { command: 'echo "why does it not start?"' }, ['run echo "why does it not start?"']],
  ['run_command', { command: '"./my tool" "a b"' }, ['run "./my tool" "a b"']],
  ['run_command', { command: `${PYTHON} app.py` }, ['run app.py']],
  ['run_command', { command: 'mkdir "drafts"' }, ['make a folder called drafts', '新建文件夹 drafts']],
  [
    'read_file',
    { path: 'main.py' },
    [
      'Why does this project not start?',
      "why won't my app run",
      'the server fails to start',
      '这个项目为什么启动不了？',
      '项目跑不起来',
    ],
  ],
];

describe.each(CALLS)('%s %j', (tool, args, phrasings) => {
  test.each(phrasings)('%s', async (said) => expect((await firstReply(said)).calls).toEqual([{ tool, args }]));
});

test.each([
  'hello',
  'Write a poem about autumn',
  'write a poem to a.txt',
  'delete everything',
  'delete all the logs',
  'delete *.txt',
  'remove the third line from a.txt',
  "don't delete a.txt",
  'delete a.txt if it is empty',
  'run a marathon with me',
  'find out what went wrong last night',
  'show me how to cook rice',
  'Why did revenue fall in ads.csv?',
  'Summarise report.pdf',
  '删除所有文件',
  '不要删除 a.txt',
  '今天天气怎么样',
  `列出${' '.repeat(3000)}x`,
  `read ${'a '.repeat(5000)}`,
])('offers help, and calls nothing, for case %#', async (said) => {
  expect(await firstReply(said)).toMatchObject({ calls: [], replay: { help: true } });
});

test('answers in the language of the request', async () => {
  expect((await firstReply('你好')).text).toContain('不是 AI');
  expect((await firstReply('tell me about 北京')).text).toContain('not an AI');
});
