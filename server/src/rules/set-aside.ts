// Skills and plugins that lie in a repository, but reach no user or are somebody else's. Nobody mends them here,
// so their faults are advice.
import { t } from '@vscode/l10n';
import { groupedBy } from '../base/groups';
import { memoize, memoizeByText } from '../base/memoize';
import type { Field } from '../base/yaml/field';
import { parseYaml } from '../base/yaml/parse';
import { repositoryAround } from '../library/discovery';
import { toSourceFile } from '../library/files/file-system';
import type { PluginFile } from '../library/plugins/plugin-file';
import { INSTRUCTIONS_FILE, type Skill } from '../library/skill';
import type { Workspace } from '../library/workspace';
import { childOf, dirname, isInside } from '../protocol/paths';
import { isInsideAnotherSkill, isLoadedFromPlugin, skillsBundledWithHermes } from './hosts/targets';
import type { Finding } from './rule';

const LOCK_FILE = 'skills-lock.json';
/** The author's repository, and one from which they have copied a skill. */
const MOST_OWN_SOURCES = 2;
const PUT_AWAY =
  /\/(?:[._]?(?:skills[-_])?(?:archived?|deprecated|retired)(?:[-_]skills)?|[._]legacy|\.system)\/|\/_(?:example|template|skeleton)$/i;
const NAME_TO_FILL_IN = /^[A-Z_]+$|[{<]|skill-(?:name|template)$/;
const SAYS_PUT_AWAY = /^\W*(?:status\W+)?(?:archived|deprecated|retired)(?: alias|\W*$|\s*[^\w\s])/im;

/** To name a skill's folder is to ask for it, so only what lies below the workspace's root counts. */
export const isSetAside = memoize(
  (skill: Skill): boolean =>
    !skill.config.isUntrusted &&
    [isArchived, isVendored, isInstalled, isPassedOverByInstallers].some((is) => is(skill)),
);

/** It was put away, is there to be copied, is one of Codex's own, or is another skill's example or template. */
function isArchived(skill: Skill): boolean {
  const below = skill.folder.slice(skill.workspaceRoot.length);
  const isExample = /\/(?:examples|assets|templates)\//.test(below) && isInsideAnotherSkill(skill);
  const isScaffold = /\/templates?\//.test(below) && NAME_TO_FILL_IN.test(skill.name);
  const isUpstream = below.includes('/upstream/') && !skill.plugin;
  const labels = [
    skill.description.slice(0, 40),
    ...skill.texts('status'),
    skill.instructions?.source.text.slice(0, 40),
  ];
  const saysSo = !skill.manifest && SAYS_PUT_AWAY.test(labels.join('\n'));
  return PUT_AWAY.test(below) || isExample || isScaffold || isUpstream || (saysSo && below !== '');
}

/** Further down, a folder of such a name may be a category. */
function isVendored(skill: Skill): boolean {
  const { folder, files, workspaceRoot } = skill;
  const isInSuchFolder = /^\/(?:external|vendor|third[-_]party)\//.test(folder.slice(workspaceRoot.length));
  return isInSuchFolder && repositoryAround(folder, files) === workspaceRoot && !skill.manifest;
}

/** An installer has put it here from elsewhere, and an edit would be undone by its next update, or stop that. */
function isInstalled(skill: Skill): boolean {
  const { folder, workspaceRoot, files, name } = skill;
  if (folder === workspaceRoot) return false;
  const isFromClawHub = files.kindOf(`${folder}/.clawhub/origin.json`) !== undefined;
  return isFromClawHub || skillsBundledWithHermes(skill)?.includes(name) || isLockedBySkillsAdd(skill);
}

function isLockedBySkillsAdd({ hostFolder, collection, libraryRoot, workspaceRoot, files, name }: Skill): boolean {
  if (!isInside(libraryRoot, workspaceRoot)) return false;
  const lock = files.read(childOf(libraryRoot, LOCK_FILE));
  if (!lock || lock.fault) return false;
  const locked = lockedSkillsIn(lock.text);
  const sourceType = locked?.get(name)?.get('sourceType')?.text;
  if (!locked || sourceType === undefined || sourceType === 'local') return false;
  if (hostFolder) return true;
  // Authors install their own skills too, and the lock then lists the originals.
  const isBeside = ({ key }: Field): boolean => files.kindOf(childOf(collection, String(key))) !== undefined;
  return entriesBySource(locked).filter((entries) => entries.some(isBeside)).length > MOST_OWN_SOURCES;
}

/** By text, since each skill of the project reads the file anew. */
const lockedSkillsIn = memoizeByText((text) => parseYaml(toSourceFile(LOCK_FILE, text)).root?.get('skills'), 4);

const entriesBySource = memoize((locked: Field) =>
  groupedBy(locked.children(), (entry) => entry.get('source')?.text ?? ''),
);

/** Its repository or plugin offers other skills from `skills/`, and this one lies elsewhere, as a draft or a copy does. */
function isPassedOverByInstallers(skill: Skill): boolean {
  const { folder, files, plugin, config } = skill;
  if (skill.manifest || skill.registration || skill.hostFolder || config.hosts.length > 0) return false;
  const top = repositoryAround(folder, files);
  if (!top || !isInside(top, skill.workspaceRoot) || [folder, dirname(folder)].includes(top)) return false;
  if (plugin?.isLeftOut) return true;
  // Any folder of that name may be some host's or some package's.
  if (folder.slice(top.length).includes('/skills/') || isLoadedFromPlugin(skill)) return false;
  const offered = childOf(plugin?.root ?? top, 'skills');
  return files.list(offered).some(({ name }) => files.kindOf(`${offered}/${name}/${INSTRUCTIONS_FILE}`));
}

export function asSetAside(finding: Finding): Finding {
  const why = t('This is advice, since the folder seems to be set aside. Name it to check for its usual grade.');
  return { ...finding, severity: 'info', message: `${finding.message} ${why}` };
}

/** Users add the marketplace at the top of a repository, and so meet no other, nor a plugin that it leaves out. */
export function isPluginFileSetAside(file: PluginFile, workspace: Workspace): boolean {
  const top = repositoryAround(file.root, workspace.files);
  if (!top || top === file.root || !workspace.covers(top)) return false;
  if (file.kind === 'manifest') return workspace.plugins.isLeftOut(file.root);
  return workspace.plugins.filesOf(top).some(({ kind, host }) => kind === 'marketplace' && host === file.host);
}
