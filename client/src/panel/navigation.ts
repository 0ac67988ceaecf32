import * as vscode from 'vscode';
import { normalize } from '../../../server/src/protocol/paths';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import { reveal, uriOf } from '../paths';
import type { Services } from '../services';
import type { Skills } from '../skills';
import type { Handlers } from './api';

type Names = 'context' | 'reveal' | 'openSkill' | 'chooseSkill' | 'newSkill' | 'openSamples' | 'manageTrust';

/** The page may name only folders that the language server has reported as skills. */
export function knownSkill(skills: Skills, folder: string): SkillSummary {
  const skill = skills.get(folder);
  if (!skill) throw new Error(vscode.l10n.t('There is no longer a skill in {0}.', folder));
  return skill;
}

export function navigationHandlers({ skills }: Services): Handlers<Names> {
  return {
    async context() {
      const hasSkills = skills.known.length > 0 || (await skills.all()).length > 0;
      const skill = skills.active && { ...skills.active, examples: undefined };
      return { skill, hasSkills, isTrusted: vscode.workspace.isTrusted };
    },
    async reveal({ path, line }) {
      // A traceback is a skill's output, and may name any file.
      const file = normalize(path);
      if (!skills.around(file) && !vscode.workspace.getWorkspaceFolder(uriOf(file))) {
        throw new Error(vscode.l10n.t('{0} lies outside the workspace.', file));
      }
      await reveal({ path: file, line });
    },
    openSkill: ({ folder }) => reveal(knownSkill(skills, folder).place),
    async chooseSkill() {
      const chosen = await skills.askWhich();
      if (chosen) await reveal(chosen.place);
    },
    newSkill: () => vscode.commands.executeCommand('skillwright.newSkill'),
    openSamples: () => vscode.commands.executeCommand('skillwright.openSamples'),
    manageTrust: () => vscode.commands.executeCommand('workbench.trust.manage'),
  };
}
