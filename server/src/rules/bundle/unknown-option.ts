import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { groupedBy } from '../../base/groups';
import { memoizeBriefly } from '../../base/memoize';
import { nearMiss } from '../../base/names';
import { changeTo, withOthers } from '../../base/problem';
import type { SourceFile } from '../../base/source';
import { allScriptCommandsOf, type ScriptCommand } from '../../library/bundle/commands';
import { allOptionsOf, readCommand, type GivenFlag, type ReadCommand } from '../../library/bundle/given-flags';
import { sourceIn } from '../../library/bundle/skill-files';
import type { Skill } from '../../library/skill';
import { childOf } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';
import { isInSample, isShownAsWrong } from './guesses';

const HELP = ['-h', '--help'];

const SCRIPT = `import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--port")
print(parser.parse_args().port, "12:04")
`;

export const unknownOption: Rule = {
  name: 'unknown-option',
  severity: 'warning',
  summary: 'A command passes an option that its script does not declare.',
  reason: `The script ends with a usage error, and the agent has to guess. It is reported only where all of a script's
[options can be read](../reference/check.md#scripts-options). An abbreviation that argparse accepts is right, and an option of the whole
script that stands after a sub-command is not. The options that one script lacks make one finding.`,
  bad: scriptSkill(SCRIPT, 'python scripts/tides.py --harbour Dover'),
  good: scriptSkill(SCRIPT, 'python scripts/tides.py --port Dover'),
  *checkSkill(skill) {
    const refused = allScriptCommandsOf(skill).flatMap((command) => {
      const read = isSuspect(skill, command) && !isOfSample(skill, command) ? readCommand(skill, command) : undefined;
      if (!read?.declared.isComplete || isShownAsWrong(skill, command)) return [];
      return read.flags
        .filter((flag) => isRefused(flag, read))
        .map((given) => ({
          ...given,
          entry: command.entry,
          name: given.subcommand ? `${command.entry} ${given.subcommand.name}` : command.entry,
          meant: nearMiss(
            given.flag,
            given.allowed.flatMap(({ flags }) => flags),
          ),
        }));
    });
    // A page that gives a script many options which it lacks was written for another version of it.
    for (const places of groupedBy(refused, (each) =>
      each.meant || each.belongsBefore ? `${each.entry} ${each.flag}` : each.entry,
    )) {
      const [{ entry, name, flag, location, meant, belongsBefore }] = places;
      const message = belongsBefore
        ? t('{0} takes {1} only before {2}. Move it there.', entry, flag, belongsBefore.name)
        : meant
          ? t('{0} has no option {1}. Did you mean {2}?', name, flag, meant)
          : t(
              '{0} has no option {1}, and ends with a usage error. Correct the command, or add the option.',
              name,
              [...new Set(places.flatMap((place) => (place.name === name ? place.flag : [])))].join(', '),
            );
      const fixes = meant
        ? [{ ...changeTo(location, meant), edits: places.map((place) => replace(place.location, meant)) }]
        : [];
      yield withOthers({ message, location, fixes }, places);
    }
  },
};

/** In a sample of what the skill writes, a script with no folder is the user's own. */
function isOfSample(skill: Skill, { script }: ScriptCommand): boolean {
  return !script.value.includes('/') && isInSample(skill, script);
}

/** Decides only whether the script is worth parsing. */
function isSuspect(skill: Skill, { entry, args }: ScriptCommand): boolean {
  const flags = args.flatMap(({ value }) => (/^\[?-/.test(value) && value.match(/-[\w-]+/g)) || []);
  const script = sourceIn(skill, childOf(skill.folder, entry));
  return flags.some((flag) => script && !HELP.includes(flag) && !plainFlagsOf(script).has(flag));
}

/** The flags in quotes. None where there are sub-commands, since a flag's place then counts too. */
const plainFlagsOf = memoizeBriefly(({ text }: SourceFile): Set<string | undefined> => {
  const quoted = /add_parser|\.command\b/.test(text) ? [] : text.matchAll(/(["'])(-[\w-]+)\1/g);
  return new Set(Array.from(quoted, (match) => match[2]));
});

function isRefused({ flag, option }: GivenFlag, { script: { text }, declared }: ReadCommand): boolean {
  if (option || HELP.includes(flag)) return false;
  // A script that has the flag in quotes anywhere else may take it from its arguments by hand.
  const declarations = new Set(
    allOptionsOf(declared).flatMap(({ flags, span }) => (flags.includes(flag) ? span.start : [])),
  );
  const movesArguments = declarations.size > 0 && /argv\.(?:remove|pop|insert)|\bin (?:sys\.)?argv/.test(text);
  return !movesArguments && text.split(new RegExp(`["']${flag}=?["']`)).length - 1 <= declarations.size;
}
