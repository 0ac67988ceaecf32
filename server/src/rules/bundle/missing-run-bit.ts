import { t } from '@vscode/l10n';
import { insert } from '../../base/changes';
import { groupedBy } from '../../base/groups';
import { withOthers } from '../../base/problem';
import { allScriptCommandsOf, type ScriptCommand } from '../../library/bundle/commands';
import { pagesOf } from '../../library/bundle/paths';
import { languageOf } from '../../library/bundle/scripts';
import { sourceIn } from '../../library/bundle/skill-files';
import { childOf } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';
import { isInSample, isShownAsWrong } from './guesses';

const INTERPRETERS = { python: 'python3', javascript: 'node', shell: 'bash' };

/** In a sentence, `scripts/a.py --all` is short for a command, and an agent supplies the interpreter. A path
 * alone only names the script. */
export function isRunByPath({ hasInterpreter, launcher, code, script, args }: ScriptCommand): boolean {
  return (
    !hasInterpreter &&
    launcher.length === 0 &&
    script.value.includes('/') &&
    // A variable may hold the interpreter too.
    !/^[\w.-]+ /.test(script.value) &&
    (!code.isSpan || (args.length > 0 && !/^\w/.test(script.value)))
  );
}

export const missingRunBit: Rule = {
  name: 'missing-run-bit',
  severity: 'warning',
  summary: 'A command runs a script by its path, and the script cannot be run that way.',
  reason: `Without its run bit the command ends in "Permission denied", and without a first line such as
\`#!/usr/bin/env python3\` the shell takes the script for its own. Naming the interpreter in the command mends both, and also
survives installers that drop the bit. On Windows the bit is the one in git's index, which
\`git update-index --chmod=+x\` sets.`,
  bad: scriptSkill('print("12:04")\n', './scripts/tides.py Dover'),
  good: scriptSkill('print("12:04")\n'),
  *checkSkill(skill) {
    const run = allScriptCommandsOf(skill).filter(
      (each) => isRunByPath(each) && !isInSample(skill, each.script) && !isShownAsWrong(skill, each),
    );
    for (const commands of groupedBy(run, ({ entry }) => entry)) {
      const [{ entry, script }] = commands;
      const isOnlyListed = commands.every(({ code, args }) => code.isSpan || (!code.language && args.length === 0));
      if (isOnlyListed && allScriptCommandsOf(skill).some((each) => each.entry === entry && each.hasInterpreter))
        continue;
      const source = sourceIn(skill, childOf(skill.folder, entry));
      const language = source?.text ? languageOf(source) : undefined;
      if (!source || !language) continue;
      const lacksFirstLine = language !== 'shell' && (!source.text.startsWith('#!') || source.hasByteOrderMark);
      const lacksBit =
        skill.files.hasRunBit(source.path) === false && !pagesOf(skill).some(({ body }) => /chmod \S*[x7]/.test(body));
      if (!lacksFirstLine && !lacksBit) continue;
      const interpreter = /^#!\s*(?:\S*\/env (?:-S )?|\S*\/)(.*\S)/.exec(source.text)?.[1] ?? INTERPRETERS[language];
      const message = lacksFirstLine
        ? t('{0} is run by its path, but does not start with a #! line. Run it with {1}.', entry, interpreter)
        : t(
            '{0} is run by its path, but has no run bit. Run it with {1}, or set the bit with chmod +x and commit that.',
            entry,
            interpreter,
          );
      const edits = commands.map(({ script: { path, start } }) => insert(path, start, `${interpreter} `));
      const fixes = [{ title: t('Run it with {0}', interpreter), safe: false, edits }];
      yield withOthers(
        { message, location: { path: script.path, start: script.start, end: script.end }, fixes },
        commands,
      );
    }
  },
};
