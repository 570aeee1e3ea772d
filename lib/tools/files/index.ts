import type { ToolModule } from '../tool';
import { deleteFile } from './delete-file';
import { editFile } from './edit-file';
import { listFiles } from './list-files';
import { moveFile } from './move-file';
import { readFile } from './read-file';
import { searchFiles } from './search-files';
import { writeFile } from './write-file';

export const files: ToolModule = {
  name: 'files',
  description: 'Read, list, search, write, edit, delete and move files in the workspace',
  offered: 'always',
  tools: [readFile, listFiles, searchFiles, writeFile, editFile, deleteFile, moveFile],
};
