// Where a skill's pages and scripts name its own files, and the options of its scripts.
import { memoize } from '../base/memoize';
import type { Location, SourceFile } from '../base/source';
import { inKey } from '../base/yaml/written';
import { allScriptCommandsOf, SCRIPT_NAME } from '../library/bundle/commands';
import { allOptionsOf, readCommand } from '../library/bundle/given-flags';
import type { ScriptOption } from '../library/bundle/option';
import { basesOf, follow, pathsIn } from '../library/bundle/paths';
import { optionsIn } from '../library/bundle/scripts';
import { belongsTo, bundledFilesOf, sourceIn } from '../library/bundle/skill-files';
import { usedScriptsOf } from '../library/bundle/used-scripts';
import { takesFlags } from '../library/entry';
import { examplesOf } from '../library/examples';
import type { Instructions } from '../library/instructions';
import type { Skill } from '../library/skill';
import { childOf } from '../protocol/paths';
import type { Mention } from './mentions';

const NAMES_FILES = /\.(?:md|ya?ml|json|toml)$/;

/** The skill's pages, settings and scripts, whether or not anything refers to them. */
export function textFilesOf(skill: Skill): SourceFile[] {
  return bundledFilesOf(skill)
    .filter((path) => (NAMES_FILES.test(path) || SCRIPT_NAME.test(path)) && belongsTo(skill, path))
    .flatMap((path) => sourceIn(skill, path) ?? []);
}

/** With any front matter, whose hooks and tool grants name scripts too. */
const asPage = memoize((source: SourceFile): Instructions => ({ source, body: source.text, bodyStart: 0 }));

/** Paths that lead to a file, and bare names that only one script or page of the skill has. */
export const pathMentionsIn = memoize((skill: Skill): Mention[] => {
  const written = textFilesOf(skill).flatMap((source) => {
    const page = asPage(source);
    return pathsIn(page).flatMap(({ written, ...location }): Mention[] => {
      const isBare = !written.includes('/');
      // Elsewhere than in a page, a bare `config.json` is as likely the user's.
      if (isBare && !source.path.endsWith('.md') && !SCRIPT_NAME.test(written)) return [];
      const { found } = follow(skill, written, basesOf(skill, page).toReversed()) ?? {};
      if (found) return [{ location, name: found }];
      // A script finds the one beside it through a variable, as in `$HERE/tides.py`.
      const name = source.path.endsWith('.md') ? written : written.replace(/^(?:\$[^/]*)?\//, '');
      const mayBeOwn = !name.includes('/') && (SCRIPT_NAME.test(name) || name.endsWith('.md'));
      const [only, another] = mayBeOwn ? bundledFilesOf(skill).filter((path) => path.endsWith(`/${name}`)) : [];
      const place = { ...location, start: location.end - name.length };
      return only && !another ? [{ location: place, name: only, isBareName: true }] : [];
    });
  });
  const withoutExtension = allScriptCommandsOf(skill)
    .filter(({ entry, isModule }) => !isModule && !SCRIPT_NAME.test(entry))
    .map(({ entry, script: { path, start, end } }) => ({
      location: { path, start, end },
      name: childOf(skill.folder, entry),
    }));
  return [...written, ...withoutExtension];
});

export interface OptionMention extends Mention {
  script: SourceFile;
  option: ScriptOption;
  /** In full, where a command abbreviates it. */
  flag: string;
  /** It is a key of an example's `parameters`, without the dashes. */
  isKey?: boolean;
}

/** Each flag where its script declares it, and in the commands and examples that pass it. */
export const optionMentionsIn = memoize((skill: Skill): OptionMention[] => {
  const mention = (script: SourceFile, option: ScriptOption, flag: string, location: Location): OptionMention => ({
    name: `${script.path} ${flag}`,
    location,
    script,
    option,
    flag,
  });
  const declared = usedScriptsOf(skill).flatMap((script) =>
    allOptionsOf(optionsIn(script)).flatMap((option) =>
      option.flags.map((flag) => ({
        ...mention(script, option, flag, declarationOf(script, option, flag)),
        isDeclaration: true,
      })),
    ),
  );
  const given = allScriptCommandsOf(skill).flatMap((command) => {
    const { script, flags = [] } = readCommand(skill, command) ?? {};
    return flags.flatMap(({ flag, option, location }) => {
      const whole = option?.flags.find((each) => each === flag) ?? option?.flags.find((each) => each.startsWith(flag));
      return script && option && whole ? mention(script, option, whole, location) : [];
    });
  });
  const inExamples = examplesOf(skill).flatMap(({ entry, field }) => {
    const script = entry && takesFlags(entry) && sourceIn(skill, entry.path);
    if (!script) return [];
    return (field?.get('parameters')?.children() ?? []).flatMap((given) => {
      const isKey = !String(given.key).startsWith('-');
      const flag = isKey ? `--${given.key}` : String(given.key);
      const option = allOptionsOf(optionsIn(script)).find(({ flags }) => flags.includes(flag));
      return option ? inKey(given).map((location) => ({ ...mention(script, option, flag, location), isKey })) : [];
    });
  });
  return [...declared, ...given, ...inExamples];
});

/** The flag itself where it is written out, and else the name that it is made from. */
function declarationOf({ path, text }: SourceFile, { span }: ScriptOption, flag: string): Location {
  const index = text
    .slice(span.start, span.end + 120)
    .search(new RegExp(`(?<![\\w-])${flag.replace(/[^\w-]/g, '.')}(?![\\w-])`));
  return index === -1 ? { path, ...span } : { path, start: span.start + index, end: span.start + index + flag.length };
}
