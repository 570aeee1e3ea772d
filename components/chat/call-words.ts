import {
  BookOpen,
  Bot,
  Brain,
  ChartColumn,
  FilePen,
  FilePlus,
  FileText,
  FolderInput,
  FolderOpen,
  Globe,
  Hand,
  ListChecks,
  ListTree,
  type LucideIcon,
  Mail,
  MessageCircleQuestion,
  PenLine,
  Presentation,
  Search,
  SquareTerminal,
  Table,
  Trash2,
  Wrench,
} from 'lucide-react';
import type { Locale } from '@/components/i18n';
import { isObject, type JsonObject } from '@/lib/core/json';

/** What a headline counts a call as. */
export type Activity = 'read' | 'search' | 'change' | 'command' | 'query' | 'web' | 'agent' | 'other';

/** The icon, the activity, the verb in English and Chinese, and the arguments that name the target. */
const WORDS = new Map<string, [LucideIcon, Activity, string, string, ...string[]]>(
  Object.entries({
    read_file: [FileText, 'read', 'Read', '读取', 'path'],
    list_files: [FolderOpen, 'search', 'List', '列出', 'path'],
    search_files: [Search, 'search', 'Search', '搜索', 'pattern'],
    write_file: [FilePlus, 'change', 'Write', '写入', 'path'],
    edit_file: [FilePen, 'change', 'Edit', '编辑', 'path'],
    delete_file: [Trash2, 'change', 'Delete', '删除', 'path'],
    move_file: [FolderInput, 'change', 'Move', '移动', 'from', 'to'],
    run_command: [SquareTerminal, 'command', 'Run', '运行', 'command'],
    ask_user: [MessageCircleQuestion, 'other', 'Ask', '提问', 'question'],
    manual: [Hand, 'other', 'Your step', '人工步骤'],
    find_tools: [Wrench, 'search', 'Find tools', '查找工具', 'query'],
    load_skill: [BookOpen, 'read', 'Load skill', '加载技能', 'name'],
    inspect_table: [Table, 'query', 'Inspect', '查看表格', 'path'],
    query_table: [Table, 'query', 'Query', '查询', 'path'],
    check_table: [Table, 'query', 'Check', '检查表格', 'path'],
    write_table: [Table, 'change', 'Write', '写入表格', 'output'],
    create_chart: [ChartColumn, 'change', 'Chart', '绘图', 'title'],
    create_document: [FilePlus, 'change', 'Write document', '生成文档', 'path'],
    create_presentation: [Presentation, 'change', 'Make slides', '生成幻灯片', 'path'],
    generate_text: [PenLine, 'other', 'Draft', '撰写'],
    fetch_url: [Globe, 'web', 'Fetch', '访问', 'url'],
    search_web: [Globe, 'web', 'Search the web', '搜索网页', 'query'],
    send_email: [Mail, 'other', 'Email', '发送邮件', 'to'],
    delegate: [Bot, 'agent', 'Delegate', '委派', 'task'],
    remember: [Brain, 'other', 'Remember', '记住', 'text'],
    search_memory: [Brain, 'search', 'Recall', '回忆', 'query'],
    propose_checks: [ListChecks, 'other', 'Propose checks', '提出完成条件'],
    propose_plan: [ListTree, 'other', 'Propose a plan', '提出计划'],
  }),
);

const LITERAL = ['path', 'output', 'from', 'pattern', 'command', 'url'];
const WORKSPACE = { en: 'the workspace', zh: '工作区' };
/** More than fits on a line. */
const TARGET_LENGTH = 240;

export interface CallWords {
  icon: LucideIcon;
  activity: Activity;
  verb: string;
  target: string;
  /** The target is a path, a command or the like, and not prose. */
  literal: boolean;
}

/** A call as a verb and its target. A tool with no words of its own goes by its name and its first text argument. */
export function callWords(tool: string, args: unknown, locale: Locale): CallWords {
  const name = tool.replace('__', ' › ');
  const [icon, activity, en, zh, ...fields] = WORDS.get(tool) ?? [Wrench, 'other', name, name];
  const given: JsonObject = isObject(args) ? args : {};
  if (tool === 'list_files' && (given.path ?? '.') === '.')
    return { icon, activity, verb: { en, zh }[locale], target: WORKSPACE[locale], literal: false };
  const values = fields.length
    ? fields.map((field) => given[field])
    : [Object.values(given).find((value) => typeof value === 'string')];
  const target = values
    .map((value) => (typeof value === 'string' ? value : Array.isArray(value) ? value.join(', ') : ''))
    .filter(Boolean)
    .join(' → ');
  return {
    icon,
    activity,
    verb: { en, zh }[locale],
    target: target.slice(0, TARGET_LENGTH),
    literal: LITERAL.includes(fields[0] ?? ''),
  };
}
