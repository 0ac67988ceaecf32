import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { memoizeBriefly } from '../../base/memoize';
import { changeTo, withOthers } from '../../base/problem';
import { lineAt, type Location, type SourceFile } from '../../base/source';
import { follow, pagesOf } from '../../library/bundle/paths';
import { sourceIn } from '../../library/bundle/skill-files';
import { usedScriptsOf } from '../../library/bundle/used-scripts';
import { repositoryAround } from '../../library/discovery';
import { codeAt } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import { basename, isInside, relative } from '../../protocol/paths';
import { readmeOf } from '../hosts/targets';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';
import { isSample, isStandIn } from './guesses';

const HOME = /(?:[A-Z]:|\/mnt\/[a-z])?[\\/]+(Users|home)[\\/]+([\p{L}][\p{L}\d._-]+)[\\/][^\s"'`)<>,;|]*/gu;
/** Stand-ins, and the accounts of containers and services. */
const NOBODY =
  /^(?:.*(?:user|name|example|your|test|demo|foo).*|x+|you|me|myself|someone|dev(?:eloper)?|alice|bob|carol|charlie|dave|eve|j(?:ohn|ane)?[._]?(?:doe|smith)?|shared|public|default|admin(?:istrator)?|runner(?:admin)?|ubuntu|linuxbrew|claude|node|vscode|jovyan|pi|app|agent|sandbox)$/i;
/** Linux keeps the accounts of services under /home too, so there it takes a folder that a person would have. */
const PERSONAL =
  /\/(?:\.(?:claude|codex|agents|cursor|openclaw)|Desktop|Documents|Downloads|projects|code|repos|git|skills)\//i;
const INTO_SKILLS = /[\\/](?:skills|plugins)[\\/]/;
/** In a block, or on the line, that follows such a label. */
const UNDER_EXAMPLE = /\bexample:\W*\n(?:\s*```\w*\r?\n(?:#.*\n)*)?$/i;
const ONLY_SHOWN =
  /\be\.g\.|\b(?:example|instead|not?|never|avoid|bad|wrong|hard-?cod\w+|archived|originally)\b|[❌✗]|归档在|源自|例如|比如|示例|不要|禁止/i;
const SAYS_HOW_TO_GET =
  /\b(?:install|clone|copy|download|upload|cp -|ln -s|skills add)|安装|下载|克隆|复制|インストール|설치/i;

interface HomePath {
  written: string;
  user: string;
  location: Location;
}

export const homePath: Rule = {
  name: 'home-path',
  severity: 'warning',
  summary: "A path leads into one person's home folder.",
  reason: `It works on the author's machine and on no other, and it publishes their account's name. Start a bundled file's
path at the skill's folder, and any other at \`~\`. Stand-ins such as \`/Users/you\`, comments, examples of what to avoid and
notes of origin are left alone, and so are the accounts of containers. In a page, a path counts only if it leads into a folder of
skills, or a sentence of SKILL.md gives it to a command. It is a warning where SKILL.md leads into a folder of skills, or a script holds the
path as a value. The rest is advice, as is all in a repository that is no plugin, and whose README does not say how to install it: it may be for one machine.`,
  bad: scriptSkill('print("12:04")\n', 'python /Users/morwenna/.claude/skills/tide-times/scripts/tides.py Dover'),
  good: scriptSkill('print("12:04")\n'),
  *checkSkill(skill) {
    const pages = pagesOf(skill).filter((page) => !isSample(skill, page));
    // A page's other paths are mostly illustrations, where a script's are opened.
    const isNeeded = ({ written, location }: HomePath): boolean =>
      !location.path.endsWith('.md') || INTO_SKILLS.test(written);
    const all = [
      ...pages.map(({ source }) => source),
      ...usedScriptsOf(skill).filter(({ path }) => !/sample|mock|fake/.test(basename(path))),
    ].flatMap(homePathsIn);
    const paths = [...all.filter(isNeeded), ...all.filter((each) => !isNeeded(each) && isInStep(skill, each))];
    for (const places of groupedBy(paths, ({ user }) => user)) {
      const [{ written, user, location }] = places;
      const { found } = (location.path.endsWith('.md') && follow(skill, written.replace(/\\+/g, '/'))) || {};
      const inSkill = found && isInside(found, skill.folder) ? relative(skill.folder, found) : undefined;
      const message = t(
        "{0} is in the home folder of {1}, which other machines do not have. Start the path at the skill's folder, or at ~.",
        written,
        user,
      );
      const severity = isForOthers(skill) && places.some((place) => isOpened(skill, place)) ? 'warning' : 'info';
      yield withOthers({ message, location, severity, fixes: inSkill ? [changeTo(location, inSkill)] : [] }, places);
    }
  },
};

function isForOthers(skill: Skill): boolean {
  const { folder, files, plugin, config } = skill;
  return (
    !repositoryAround(folder, files) || Boolean(plugin || config.isUntrusted) || SAYS_HOW_TO_GET.test(readmeOf(skill))
  );
}

/** In a script other than a shell's, a path that is no string by itself is a part of a message or a comment. */
function isOpened(skill: Skill, { written, location: { path, start } }: HomePath): boolean {
  if (path.endsWith('.md')) return path === skill.instructions?.source.path && INTO_SKILLS.test(written);
  return (
    path.endsWith('sh') ||
    /[=(,:[{\n]\s*[rf]?["'`]$/.test(sourceIn(skill, path)?.text.slice(Math.max(0, start - 80), start) ?? '')
  );
}

/** A sentence of SKILL.md gives it to a command. A path that prose only names is mostly a note or an illustration. */
function isInStep({ instructions }: Skill, { written, location: { path, start } }: HomePath): boolean {
  if (path !== instructions?.source.path || isStandIn(written)) return false;
  const code = codeAt(instructions, start);
  const followsExample = /\bexample:|示例[:：]/i.test(instructions.source.text.slice(Math.max(0, start - 400), start));
  return code?.isSpan === true && code.start < start && !followsExample;
}

const homePathsIn = memoizeBriefly(({ path, text }: SourceFile): HomePath[] => {
  if (!text.includes('Users') && !text.includes('/home/')) return [];
  return Array.from(text.matchAll(HOME)).flatMap(({ index: start, 0: written, 1: root, 2: user = '' }) => {
    const line = lineAt(text, start);
    const before = text.slice(line.start, start);
    // `link-outside-skill` reports a link.
    const isPath = /(?:^|[\s"'`=(])$/.test(before) && !/\]\($|^\s*(?:#(?!!)|\/\/|\*\s)|\s(?:#|\/\/) /.test(before);
    const isSomeones = !NOBODY.test(user) && !/path.to\b/.test(written) && (root === 'Users' || PERSONAL.test(written));
    if (!isPath || !isSomeones || ONLY_SHOWN.test(before + text.slice(start + written.length, line.end))) return [];
    if (UNDER_EXAMPLE.test(text.slice(Math.max(0, line.start - 400), line.start))) return [];
    return { written, user, location: { path, start, end: start + written.length } };
  });
});
