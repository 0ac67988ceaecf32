import { t } from '@vscode/l10n';
import { lineAt, type SourceFile } from '../../base/source';
import { runPathsOf, shippedScriptsOf, syntaxFaultOf, usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Skill } from '../../library/skill';
import { relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';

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
      if (!fault || isCheatSheet(skill, source, fault.start)) return [];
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

/** A syntax error is what breaks a registered function, so its file is read even then. */
function scriptsOf(skill: Skill): readonly SourceFile[] {
  if (!skill.registration) return skill.isBroken ? [] : shippedScriptsOf(skill);
  const { source } = skill.registration.manifest;
  return skill.registration.isFirst && !source.fault ? [source] : [];
}
