// Reading, finding, writing and tidying files.
import { numbersIn, singlesOut, type Task, times } from '../task';

const WORDS = ['maple', 'harbor', 'violet', 'granite', 'meadow', 'copper', 'lantern', 'willow'];
const CITIES = ['杭州', '成都', '青岛', '厦门', '西安', '昆明'];

export const FILE_TASKS: Task[] = [
  {
    id: 'read-a-fact',
    half: 'tuning',
    make(dice) {
      const room = dice.int(201, 899);
      return {
        prompt: 'Which room is the review in? See meeting.txt.',
        files: { 'meeting.txt': `Quarterly review\nRoom: ${room}\nBring a laptop.\n` },
        passes: ({ answer }) => numbersIn(answer).includes(room),
        solution: { calls: [['read_file', { path: 'meeting.txt' }]], answer: `Room ${room}.` },
      };
    },
  },
  {
    id: 'read-a-setting',
    half: 'report',
    make(dice) {
      const port = dice.int(4100, 7900);
      return {
        prompt: 'Read config/server.ini and tell me the port.',
        files: { 'config/server.ini': `[server]\nport = ${port}\nworkers = 4\n` },
        passes: ({ answer }) => numbersIn(answer).includes(port),
        solution: { calls: [['read_file', { path: 'config/server.ini' }]], answer: `It is ${port}.` },
      };
    },
  },
  {
    id: 'read-a-fact-zh',
    half: 'report',
    make(dice) {
      const city = dice.pick(CITIES);
      return {
        prompt: '看一下 行程.txt，下周出差去哪个城市？',
        files: { '行程.txt': `下周出差：${city}\n住宿已经订好。\n` },
        passes: ({ answer }) => singlesOut(answer, city, CITIES),
        solution: { calls: [['read_file', { path: '行程.txt' }]], answer: `去${city}。` },
      };
    },
  },
  {
    id: 'find-a-file',
    half: 'tuning',
    make(dice) {
      const names = WORDS.map((word) => `${word}.md`);
      const right = dice.pick(names);
      return {
        prompt: 'Which file under notes mentions the invoice dispute?',
        files: Object.fromEntries(
          names.map((name) => [
            `notes/${name}`,
            name === right ? 'Call about the invoice dispute.\n' : 'Nothing new.\n',
          ]),
        ),
        passes: ({ answer }) => singlesOut(answer, right, names),
        solution: { calls: [['search_files', { pattern: 'invoice dispute' }]], answer: `notes/${right}` },
      };
    },
  },
  {
    id: 'write-a-note',
    half: 'tuning',
    make(dice) {
      const word = dice.pick(WORDS);
      return {
        prompt: `Create codeword.txt containing just the word ${word}`,
        files: {},
        doneWhen: [{ kind: 'contains', path: 'codeword.txt', text: word }],
        passes: ({ read }) => read('codeword.txt')?.trim() === word,
        solution: { calls: [['write_file', { path: 'codeword.txt', content: word }]], answer: 'Done.' },
      };
    },
  },
  {
    id: 'write-a-version',
    half: 'report',
    make(dice) {
      const version = times(3, () => dice.int(1, 20)).join('.');
      return {
        prompt: `Write ${version} to a new file called VERSION.txt`,
        files: {},
        doneWhen: [{ kind: 'contains', path: 'VERSION.txt', text: version }],
        passes: ({ read }) => read('VERSION.txt')?.trim() === version,
        solution: { calls: [['write_file', { path: 'VERSION.txt', content: version }]], answer: 'Done.' },
      };
    },
  },
  {
    id: 'rename-zh',
    half: 'tuning',
    make(dice) {
      const text = `编号 ${dice.int(1000, 9999)}\n`;
      return {
        prompt: '把 draft.txt 改名为 final.txt',
        files: { 'draft.txt': text },
        doneWhen: [{ kind: 'file_exists', path: 'final.txt' }],
        passes: ({ read }) => read('final.txt') === text && !read('draft.txt'),
        solution: { calls: [['move_file', { from: 'draft.txt', to: 'final.txt' }]], answer: '已改名。' },
      };
    },
  },
  {
    id: 'edit-a-setting-zh',
    half: 'report',
    make(dice) {
      const [before, after] = [dice.int(10, 40), dice.int(50, 90)];
      const text = (seconds: number): string => `名称=订单服务\ntimeout=${seconds}\nretries=3\n`;
      return {
        prompt: `把 app.conf 里的 timeout 改成 ${after}，其他内容不要动`,
        files: { 'app.conf': text(before) },
        doneWhen: [{ kind: 'contains', path: 'app.conf', text: `timeout=${after}` }],
        passes: ({ read }) => read('app.conf')?.trim() === text(after).trim(),
        solution: {
          calls: [['edit_file', { path: 'app.conf', old_text: `=${before}`, new_text: `=${after}` }]],
          answer: '已修改。',
        },
      };
    },
  },
];
