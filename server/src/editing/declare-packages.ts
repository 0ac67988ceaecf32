// Declares the packages that a script turned out to need.
import { t } from '@vscode/l10n';
import { applyEdits, modify } from 'jsonc-parser';
import { insert, type Proposal } from '../base/changes';
import { lineEndingOf } from '../base/source';
import { isValues, tryJson } from '../base/values';
import type { Skill } from '../library/skill';
import type { UndeclaredPackages } from '../protocol/trials';

export function declarePackages(skill: Skill, { ecosystem, packages }: UndeclaredPackages): Proposal {
  const name = ecosystem === 'python' ? 'requirements.txt' : 'package.json';
  const path = `${skill.folder}/${name}`;
  const source = skill.files.read(path);
  const before = source?.text ?? (ecosystem === 'python' ? '' : '{}\n');
  const eol = lineEndingOf(before);
  if (source?.fault || (ecosystem === 'node' && !isValues(tryJson(before)?.value)))
    return { refusal: t('{0} cannot be read. Fix it first.', name) };

  if (ecosystem === 'python') {
    const text = (/[^\n]$/.test(before) ? eol : '') + packages.map((each) => each + eol).join('');
    return { changes: source ? { edits: [insert(path, before.length, text)] } : { creates: [{ path, text }] } };
  }
  const formattingOptions = { insertSpaces: !/^\t/m.test(before), tabSize: /^ +/m.exec(before)?.[0].length ?? 2, eol };
  const text = packages.reduce(
    (json, each) => applyEdits(json, modify(json, ['dependencies', each], '*', { formattingOptions })),
    before,
  );
  return {
    changes: source ? { edits: [{ path, start: 0, end: before.length, text }] } : { creates: [{ path, text }] },
  };
}
