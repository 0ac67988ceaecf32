import { t } from '@vscode/l10n';
import { lineAt, type SourceFile } from '../../base/source';
import { allScriptCommandsOf } from '../../library/bundle/commands';
import { languageOf } from '../../library/bundle/scripts';
import { runPathsOf, shippedScriptsOf, syntaxFaultOf, usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Skill } from '../../library/skill';
import { basename, childOf, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';

const SHELL = /^(?:(?:ba|da|z)?sh|source|\.)$/;

export const scriptSyntax: Rule = {
  name: 'script-syntax',
  severity: 'error',
  summary: 'A bundled script has a syntax error.',
  reason: `The script cannot run. Python, JavaScript, TypeScript and Bash are parsed, and never run. For Python that finds
faults of brackets, quotes, colons, commas and indentation, and not every error that Python itself would. It is a warning for
a file in \`scripts/\` that nothing uses. Templates, samples, tests and lists of commands to fill in are left alone, unless a command runs them.`,
  bad: scriptSkill('print("12:04"\n'),
  good: scriptSkill('print("12:04")\n'),
  checksBrokenSkills: true,
  checkSkill: (skill) =>
    scriptsOf(skill).flatMap((source) => {
      const fault = syntaxFaultOf(source);
      if (!fault || isCheatSheet(skill, source, fault.start) || hasIdleFirstLine(skill, source)) return [];
      return {
        message: t('{0} has a syntax error. {1}', relative(skill.home, source.path), fault.message),
        location: { path: source.path, start: fault.start, end: fault.end },
        severity: skill.registration || usedScriptsOf(skill).includes(source) ? 'error' : 'warning',
      };
    }),
};

/** Commands to copy and fill in, as in `deploy --org <name>`, in a file that no command runs. */
function isCheatSheet(skill: Skill, { path, text }: SourceFile, offset: number): boolean {
  const { start, end } = lineAt(text, offset);
  return path.endsWith('.sh') && / <[\w-]+>/.test(text.slice(start, end)) && !runPathsOf(skill).includes(path);
}

/** A shell that is given a script pays no heed to a `#!` line that names another language. */
function hasIdleFirstLine(skill: Skill, source: SourceFile): boolean {
  if (!source.path.endsWith('.sh') || languageOf(source) === 'shell') return false;
  return allScriptCommandsOf(skill).some(
    ({ entry, launcher }) =>
      childOf(skill.folder, entry) === source.path && launcher.some(({ value }) => SHELL.test(basename(value))),
  );
}

/** A syntax error is what breaks a registered function, so its file is read even then. */
function scriptsOf(skill: Skill): readonly SourceFile[] {
  if (!skill.registration) return skill.isBroken ? [] : shippedScriptsOf(skill);
  const { source } = skill.registration.manifest;
  return skill.registration.isFirst && !source.fault ? [source] : [];
}
