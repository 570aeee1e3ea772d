import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../core/errors';
import { code } from '../markdown';
import type { Steps } from '../skill';
import { blanked, type Diagnosis, followImports, type Import, lineAt, type Project, readInto } from './project';

const names = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({
  name: z.string().optional().catch(undefined),
  type: z.string().optional().catch(undefined),
  main: z.string().optional().catch(undefined),
  scripts: names,
  dependencies: names,
  devDependencies: names,
  peerDependencies: names,
  optionalDependencies: names,
});
type Manifest = z.infer<typeof Manifest>;

const SOURCE = /\.[cm]?[jt]sx?$/;
const ENTRIES = ['index', 'server', 'app', 'main', 'src/index', 'src/server', 'src/app', 'src/main'];
const ENDINGS = ['', '.js', '.mjs', '.cjs', '.json', '.ts', '.tsx', '.jsx', '/index.js', '/index.ts', '/index.tsx'];
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\/\/.*|\/\*[\s\S]*?\*\//g;
const IMPORT =
  /(?:\b(?:require|import)\s*\(\s*|^[ \t]*(?:import|export)\s(?!type\s)[^'";=()]*?\bfrom\s*|^[ \t]*import\s*)["']([^"'\n]+)["']/gm;

export function* diagnoseNode(project: Project): Steps<Diagnosis> {
  const { folder, paths, say } = project;
  const file = posix.join(folder, 'package.json');
  if (paths.has(file)) yield* readInto(project, [file]);
  let manifest: Manifest;
  try {
    manifest = Manifest.parse(JSON.parse(project.texts.get(file) ?? '{}'));
  } catch (error) {
    const why = code(messageOf(error));
    return {
      faults: [say(`${code(file)} is not a valid JSON object: ${why}`, `${code(file)} 不是有效的 JSON 对象：${why}`)],
      start: '',
    };
  }
  const faults = new Map<string, string>();
  const entry = project.entry ?? entryOf(project, manifest, faults);
  const declared = {
    ...manifest.dependencies,
    ...manifest.devDependencies,
    ...manifest.peerDependencies,
    ...manifest.optionalDependencies,
  };
  const byNodeItself = /^node\s/.test(manifest.scripts.start ?? 'node ');

  function visit(path: string, text: string): string[] {
    const source = text.replace(STRING_OR_COMMENT, (part) => (/^["']/.test(part) ? part : blanked(part)));
    const isModule = byNodeItself && (path.endsWith('.mjs') || (path.endsWith('.js') && manifest.type === 'module'));
    if (isModule && /\brequire\s*\(/.test(source) && !source.includes('createRequire'))
      faults.set(
        `require ${path}`,
        say(
          `${code(path)} is an ES module, where \`require\` does not exist. Use \`import\`, or name it \`.cjs\`.`,
          `${code(path)} 是 ES 模块，其中没有 \`require\`。请改用 \`import\`，或把扩展名改为 \`.cjs\`。`,
        ),
      );
    return importsIn(source).flatMap(({ name, line }) => {
      const where = say(
        `${code(path)} line ${line} imports ${code(name)}`,
        `${code(path)} 第 ${line} 行导入了 ${code(name)}`,
      );
      if (name.startsWith('.')) {
        const wanted = posix.join(posix.dirname(path), name);
        const found = resolve(paths, wanted);
        if (!found && posix.relative(folder, wanted).startsWith('..')) project.partial = true;
        else if (!found)
          faults.set(wanted, say(`${where}, but there is no such file.`, `${where}，但这个文件不存在。`));
        else if (isModule && found !== wanted)
          faults.set(
            wanted,
            say(
              `${where}, but an ES module must name the whole file, ${code(found)}.`,
              `${where}，但 ES 模块必须写出完整的文件名 ${code(found)}。`,
            ),
          );
        return found && SOURCE.test(found) ? [found] : [];
      }
      // Aliases such as `@/x` and `#x` do not match, since a bundler or the manifest resolves them.
      const needed = /^(?:@[\w.-]+\/)?[\w.-]+(?=\/|$)/.exec(name)?.[0];
      if (
        needed &&
        !isBuiltin(name) &&
        !Object.hasOwn(declared, needed) &&
        needed !== manifest.name &&
        !faults.has(needed)
      )
        faults.set(
          needed,
          say(
            `${where}, but ${code(file)} does not declare it. Run ${code(`npm install ${needed}`)}.`,
            `${where}，但 ${code(file)} 没有声明它。请运行 ${code(`npm install ${needed}`)}。`,
          ),
        );
      return [];
    });
  }

  if (entry) yield* followImports(project, entry, visit);
  if (Object.keys(declared).length && !paths.has(posix.join(folder, 'node_modules/')))
    faults.set(
      'node_modules/',
      say(
        'It has no `node_modules` folder, so its dependencies are not installed there. Run `npm install`.',
        '没有 `node_modules` 文件夹，依赖尚未安装。请运行 `npm install`。',
      ),
    );
  return {
    entry,
    faults: [...faults.values()],
    start: manifest.scripts.start ? `npm start --prefix ${folder}` : `node ${entry}`,
  };
}

/** TypeScript files are imported by the names that they compile to. */
function resolve(paths: Set<string>, wanted: string): string | undefined {
  const base = wanted.replace(/\/$/, '');
  return [...ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts'), base.replace(/js$/, 'tsx')].find(
    (path) => paths.has(path),
  );
}

function entryOf(
  { folder, paths, say }: Project,
  { scripts, main }: Manifest,
  faults: Map<string, string>,
): string | undefined {
  const inScript =
    scripts.start?.split(/\s+/).find((word) => SOURCE.test(word)) ??
    /^node\s+([\w./]+)$/.exec(scripts.start ?? '')?.[1];
  const named = inScript && inScript !== '.' ? inScript : scripts.start && !inScript ? undefined : main;
  const found = named && resolve(paths, posix.join(folder, named));
  const usual = ENTRIES.map((name) => resolve(paths, posix.join(folder, name))).find(Boolean);
  const entry =
    found || (usual ?? [...paths].find((path) => SOURCE.test(path) && !/\.(config|test|spec)\./.test(path)));
  if (named && !found) {
    const remedy = scripts.build
      ? say(' Run `npm run build` first.', '请先运行 `npm run build`。')
      : entry
        ? say(` The entry file may be ${code(entry)}.`, `入口文件可能是 ${code(entry)}。`)
        : '';
    faults.set(
      'entry file',
      say(
        `\`package.json\` starts ${code(named)}, which does not exist.${remedy}`,
        `\`package.json\` 要启动 ${code(named)}，但它不存在。${remedy}`,
      ),
    );
  }
  // With no script, npm starts server.js.
  if (!scripts.start && paths.has(posix.join(folder, 'package.json')) && !paths.has(posix.join(folder, 'server.js'))) {
    const instead = code(scripts.dev ? 'npm run dev' : `node ${entry ?? 'FILE'}`);
    faults.set(
      'start script',
      say(
        `\`package.json\` has no \`start\` script, so \`npm start\` fails. Add one, or use ${instead}.`,
        `\`package.json\` 没有 \`start\` 脚本，所以 \`npm start\` 会失败。请添加，或改用 ${instead}。`,
      ),
    );
  }
  return entry;
}

function importsIn(source: string): Import[] {
  return [...source.matchAll(IMPORT)].map((match) => ({
    name: match[1] ?? '',
    line: lineAt(source, match.index + match[0].length),
  }));
}
