import { checking } from './checking';
import { commands } from './commands';
import { delegation } from './delegation';
import { dialogue } from './dialogue';
import { discovery } from './discovery';
import { documents } from './documents';
import { files } from './files';
import { mail } from './mail';
import { memory } from './memory';
import { planning } from './planning';
import { skills } from './skills';
import { tables } from './tables';
import type { ToolModule } from './tool';
import { web } from './web';
import { writing } from './writing';

export const BUILT_IN_MODULES: ToolModule[] = [
  files,
  commands,
  dialogue,
  discovery,
  checking,
  planning,
  delegation,
  memory,
  skills,
  tables,
  documents,
  writing,
  web,
  mail,
];
