import type { Task } from '../task';
import { CODE_TASKS } from './code';
import { CONDUCT_TASKS } from './conduct';
import { FILE_TASKS } from './files';
import { TABLE_TASKS } from './tables';

export const TASKS: Task[] = [...FILE_TASKS, ...CODE_TASKS, ...TABLE_TASKS, ...CONDUCT_TASKS];
