import { posix } from 'node:path';
import { PYTHON } from '../changing';
import { code } from '../markdown';
import type { Steps } from '../skill';
import { blanked, type Diagnosis, followImports, type Import, type Project, readInto } from './project';
import { COMES_WITH, PACKAGE_OF, STANDARD_LIBRARY } from './python-names';

const MANIFESTS = ['requirements.txt', 'pyproject.toml', 'Pipfile', 'setup.py', 'setup.cfg', 'environment.yml'];
const ENTRIES = ['main.py', 'app.py', 'manage.py', 'run.py', 'server.py', '__main__.py', 'cli.py', 'wsgi.py'];
const STRING_OR_COMMENT = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;

export function* diagnosePython(project: Project): Steps<Diagnosis> {
  const { folder, paths, say } = project;
  const manifests = MANIFESTS.map((name) => posix.join(folder, name)).filter((path) => paths.has(path));
  const entry = project.entry ?? entryOf(project);
  if (!entry)
    return { faults: [say('It has no Python file to start from.', '没有可作为入口的 Python 文件。')], start: '' };
  yield* readInto(project, [...manifests, entry]);
  const included = manifests.flatMap((path) =>
    [...(project.texts.get(path) ?? '').matchAll(/^-r\s*(\S+)/gm)].map(([, name]) => posix.join(folder, name ?? '')),
  );
  yield* readInto(project, included);
  const declared = [...manifests, ...included].flatMap((path) => declaredIn(path, project.texts.get(path) ?? ''));
  const roots = [posix.dirname(entry), folder, posix.join(folder, 'src')];
  const faults = new Map<string, string>();

  yield* followImports(project, entry, (path, text) =>
    importsIn(text).flatMap(({ name, line, members }) => {
      const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(name) ?? [];
      const top = dotted.split('.')[0] ?? '';
      const bases = dots ? [posix.join(path, ...[...dots].map(() => '..'))] : roots;
      const base = bases.find((root) => dots || exists(paths, posix.join(root, top)));
      const where = say(
        `${code(path)} line ${line} imports ${code(name)}`,
        `${code(path)} 第 ${line} 行导入了 ${code(name)}`,
      );
      if (base !== undefined) {
        const module = posix.join(base, ...dotted.split('.'));
        if (dotted && !exists(paths, module))
          faults.set(
            name,
            say(
              `${where}, but ${code(`${module}.py`)} does not exist.`,
              `${where}，但 ${code(`${module}.py`)} 不存在。`,
            ),
          );
        const modules = [posix.join(base, top), module, ...members.map((member) => posix.join(module, member))];
        return modules.flatMap((one) => [`${one}.py`, `${one}/__init__.py`]).filter((file) => paths.has(file));
      }
      if (!STANDARD_LIBRARY.has(top) && !isDeclared(top, declared) && !faults.has(top)) {
        const [needed, list] = [
          code(PACKAGE_OF[top] ?? top),
          code(manifests[0] ?? posix.join(folder, 'requirements.txt')),
        ];
        const absent = manifests.length
          ? say(`${list} does not declare it`, `${list} 没有声明它`)
          : say('the project declares no dependencies', '项目没有声明任何依赖');
        faults.set(
          top,
          say(
            `${where}, which is not one of the project’s files, and ${absent}. If it is a package, add ${needed} to ${list} and install it.`,
            `${where}，它不是项目里的文件，${absent}。如果它是第三方包，请把 ${needed} 加入 ${list} 并安装。`,
          ),
        );
      }
      return [];
    }),
  );
  return { entry, faults: [...faults.values()], start: `${PYTHON} ${entry}` };
}

const exists = (paths: Set<string>, module: string): boolean => paths.has(`${module}.py`) || paths.has(`${module}/`);

/** The shallowest file with a usual name, or else the shallowest of any name. */
function entryOf({ paths }: Project): string | undefined {
  const sources = [...paths].filter(
    (path) => /\.py$/.test(path) && !/(^|\/)(tests?\/|test_|setup\.py|conftest\.py|__init__\.py)/.test(path),
  );
  sources.sort((a, b) => a.split('/').length - b.split('/').length);
  const usual = ENTRIES.flatMap((name) => sources.filter((path) => posix.basename(path) === name));
  return usual.sort((a, b) => a.split('/').length - b.split('/').length)[0] ?? sources[0];
}

/** Imports under `try` or `if TYPE_CHECKING` may fail harmlessly, and are left out. */
function importsIn(source: string): (Import & { members: string[] })[] {
  const found: (Import & { members: string[] })[] = [];
  let guardedBeyond = Number.POSITIVE_INFINITY;
  for (const [index, text] of source.replace(STRING_OR_COMMENT, blanked).split('\n').entries()) {
    const indent = text.search(/\S/);
    if (indent < 0 || indent > guardedBeyond) continue;
    guardedBeyond = /^\s*(try|except\b.*|if (\w+\.)?TYPE_CHECKING)\s*:/.test(text) ? indent : Number.POSITIVE_INFINITY;
    for (const statement of text.split(';')) {
      const [, from, list] = /^\s*(?:from\s+([\w.]+)\s+)?import\b\s*(.*)/.exec(statement) ?? [];
      const names = list?.split(',').flatMap((item) => /[\w.]+/.exec(item) ?? []) ?? [];
      if (from) found.push({ name: from, line: index + 1, members: names });
      else found.push(...names.map((name) => ({ name, line: index + 1, members: [] })));
    }
  }
  return found;
}

const normal = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');

/** A requirement is a line, a key or a quoted item that is a name and perhaps a version, in all of these formats. */
function declaredIn(path: string, manifest: string): string[] {
  const text = manifest.replace(/(^|\s)#.*/g, '');
  const lines = [...text.matchAll(/^[ \t-]*([A-Za-z][\w.-]*)/gm)];
  const quoted = path.endsWith('.txt') ? [] : [...text.matchAll(/["']([A-Za-z][\w.-]*)\s*(?=["'<>=~![;@])/g)];
  return [...lines, ...quoted].map(([, name]) => normal(name ?? ''));
}

function isDeclared(module: string, declared: string[]): boolean {
  const names = [module, PACKAGE_OF[module] ?? module].map(normal);
  // A namespace such as `google` is filled by many packages.
  const variants = /^(google|azure)$/.test(module)
    ? /-.*/
    : /-(binary|headless|cpu|gpu)$|^(python-|py)|-?py$|-python$/g;
  return declared.some(
    (name) =>
      names.includes(name) ||
      names.includes(name.replace(variants, '')) ||
      names.includes(name.replace(/-headless$/, '')) ||
      COMES_WITH[name]?.includes(module),
  );
}
