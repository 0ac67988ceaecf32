import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { nearMiss } from '../../base/names';
import { changeTo, type Fix, type Problem } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import { isGitIgnored, repositoryAround } from '../../library/discovery';
import type { FileSystem } from '../../library/files/file-system';
import { HOST_NAMES } from '../../library/hosts';
import {
  COMPONENTS,
  declarationsIn,
  localSourceOf,
  pathsUnder,
  sourceBase,
  type Declaration,
  type PluginFile,
} from '../../library/plugins/plugin-file';
import type { PluginIndex } from '../../library/plugins/plugin-index';
import { basename, dirname, isAbsolute, isInside, relative, resolve } from '../../protocol/paths';
import type { Rule } from '../rule';
import { marketplace, skillPage } from '../samples';

export const pluginPath: Rule = {
  name: 'plugin-path',
  severity: 'error',
  summary: 'A source or another path of a plugin leads nowhere, or is written in a way that its host refuses.',
  reason: `The plugin does not install, or installs without that part. A source starts at the root of the marketplace, and
every other path at the root of the plugin, not at the folder of the JSON file. Claude Code and Codex want \`./\` in front,
and no \`..\`. Sources in other repositories or submodules are not fetched. For Codex and Copilot CLI, a missing \`./skills\` in a
plugin that has other parts is advice. So is what git ignores in a plugin that is an npm package, whose build may make it.`,
  bad: { ...marketplace({ skills: ['./skills/tide-time'] }), ...skillPage() },
  good: { ...marketplace({ skills: ['./skills/tide-times'] }), ...skillPage() },
  *checkPluginFile(file, plugins) {
    for (const declaration of declarationsIn(file)) {
      const { root } = declaration;
      const problem = file.kind === 'marketplace' && sourceProblem(declaration, plugins);
      if (problem) yield problem;
      if (!root || plugins.files.kindOf(root) !== 'folder') continue;
      for (const key of COMPONENTS)
        for (const field of pathsUnder(declaration, key))
          yield* [
            pathProblem(file, field, root, plugins.files) ?? kindProblem(file, key, field, root, plugins.files),
          ].filter((each) => each !== undefined);
    }
  },
};

function sourceProblem({ file, fields, root }: Declaration, plugins: PluginIndex): Problem | undefined {
  const field = localSourceOf(fields);
  if (!field || !root) return undefined;
  const problem = pathProblem(file, field, sourceBase(file, field.text ?? ''), plugins.files, fields);
  if (problem) return problem;
  const { location } = field;
  if (plugins.files.kindOf(root) === 'file')
    return { message: t("A source is the plugin's folder, and this is a file."), location };
  if (file.host !== 'codex' || plugins.manifestFor('codex', root) || fields.get('skills')) return undefined;
  if (plugins.files.kindOf(`${root}/.cursor-plugin/plugin.json`)) return undefined;
  return { message: t('Codex installs no plugin without a manifest. Add .codex-plugin/plugin.json to it.'), location };
}

/** `item` is what to remove if the path leads nowhere. */
function pathProblem(
  file: PluginFile,
  field: Field,
  base: string,
  files: FileSystem,
  item = field,
): Problem | undefined {
  const { text: written = '', location } = field;
  // No host fills the variable in here, but it tells what was meant.
  const path = resolve(base, written.replace(/^\$\{\w*PLUGIN_ROOT\}/, '.'));
  if (!isInside(path, file.root) || isAbsolute(written))
    return {
      message: t('{0} lies outside what is installed. Paths start at {1}/.', written, basename(base)),
      location,
    };
  const plain = `./${relative(base, path)}`;
  if (!files.kindOf(path)) {
    if (isInSubmodule(path, file.root, files)) return undefined;
    const meant = pathMeantBy(path, base, files, resolve(file.root, written));
    const slips = meant ? [changeTo(location, JSON.stringify(meant))] : [];
    const host = HOST_NAMES[file.host];
    const message = meant
      ? t('There is no {0}, so {1} cannot load it. Did you mean {2}?', written, host, meant)
      : t('There is no {0}, so {1} cannot load it. Correct the path, or remove it.', written, host);
    const isHarmless = mayBeBuiltByNpm(path, base, files) || (!meant && losesNothing(file, path, base, files));
    const severity = isHarmless ? 'info' : 'error';
    return { message, location, severity, fixes: [...slips, ...removal(item)] };
  }
  const isBareName = item !== field && base !== file.root;
  const isWellFormed = (/^\.(\/|$)/.test(written) || isBareName) && !/\\|(^|\/)\.\.(\/|$)/.test(written);
  if (isWellFormed || file.host === 'copilot-cli') return undefined;
  const text = JSON.stringify(plain);
  return {
    message: t(
      '{0} takes only a path that starts with ./ and has no .. or backslash. Write {1}.',
      HOST_NAMES[file.host],
      plain,
    ),
    location,
    fixes: [{ title: t('Change to {0}', text), safe: true, edits: [replace(location, text)] }],
  };
}

/** A slip in the last name, a name without the folder that holds it, or a path that starts at the marketplace. */
function pathMeantBy(path: string, base: string, files: FileSystem, fromTop: string): string | undefined {
  const near = nearMiss(
    basename(path),
    files.list(dirname(path)).map(({ name }) => name),
  );
  const inFolders = ['skills', 'plugins'].map((name) => `${base}/${name}/${relative(base, path)}`);
  const elsewhere = [...inFolders, fromTop].find((each) => isInside(each, base) && files.kindOf(each));
  const meant = near ? `${dirname(path)}/${near}` : elsewhere;
  return meant && `./${relative(base, meant)}`;
}

/** A plain clone leaves its files out. */
function isInSubmodule(path: string, root: string, files: FileSystem): boolean {
  const repository = repositoryAround(root, files) ?? root;
  const listed = files.read(`${repository}/.gitmodules`)?.text.matchAll(/^[ \t]*path *= *(\S(?:.*\S)?)/gm) ?? [];
  return [...listed].some(([, folder = '']) => isInside(path, resolve(repository, folder)));
}

/** A package is published with what its build makes, though git ignores that. */
function mayBeBuiltByNpm(path: string, root: string, files: FileSystem): boolean {
  if (!files.kindOf(`${root}/package.json`)) return false;
  return [path, `${path}/`].some((each) => isGitIgnored(each, files));
}

/** Generators write `./skills/` for a plugin of agents or commands too. Only Claude Code takes that for a fault. */
function losesNothing({ host, kind }: PluginFile, path: string, root: string, files: FileSystem): boolean {
  if (host === 'claude-code' || kind === 'marketplace' || path !== `${root}/skills`) return false;
  return ['agents', 'commands', 'hooks', '.mcp.json'].some((name) => files.kindOf(`${root}/${name}`));
}

function kindProblem(
  { host }: PluginFile,
  key: string,
  field: Field,
  root: string,
  files: FileSystem,
): Problem | undefined {
  const { text: written = '', location } = field;
  const path = resolve(root, written);
  if (key === 'skills' && files.kindOf(path) === 'file') {
    const fixes = [changeTo(location, JSON.stringify(`./${relative(root, dirname(path))}`))];
    // Claude Code reports the entry as an error, and still finds what lies in `skills`.
    const isFoundAnyway = host === 'claude-code' && dirname(dirname(path)) === `${root}/skills`;
    const message = t("This is a file, and only a folder can be listed. List the skill's folder.");
    return { message, location, fixes, severity: isFoundAnyway ? 'warning' : 'error' };
  }
  if (key !== 'agents' || host !== 'claude-code' || written.endsWith('.md')) return undefined;
  return { message: t('Claude Code refuses a folder of agents. List each .md file.'), location };
}

/** Takes an item out of its list, with the comma on one side of it. */
function removal({ parent, key, location }: Field): Fix[] {
  if (typeof key !== 'number') return [];
  const [previous, next] = [key - 1, key + 1].map((index) => parent?.get(index)?.location);
  const span = next ? { end: next.start } : { start: previous?.end ?? location.start };
  return [{ title: t('Remove it from the list'), safe: false, edits: [replace({ ...location, ...span }, '')] }];
}
