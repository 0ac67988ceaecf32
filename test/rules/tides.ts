// A skill about tides, for the tests of one rule or another.
import { skillPage } from '../../server/src/rules/samples';
import { findings, type Files } from '../support/library';

export const SKILL = 'skills/tide-times';

/** Every rule's findings, as "severity: rule". */
export const graded = (files: Files) => findings(files).map(({ severity, rule }) => `${severity}: ${rule}`);

export const severities = (files: Files, rule: string): string[] =>
  findings(files, rule).map(({ severity }) => severity);

export const withBody = (body: string, files: Files = {}): Files => ({ ...skillPage({ body }), ...files });

export const codexPlugin = (root: string): Files => ({
  [`${root}.codex-plugin/plugin.json`]: '{"name": "harbour", "skills": "./skills/"}',
});

export const withScript = (name: string, code: string, launcher = 'python'): Files =>
  withBody(`\`${launcher} scripts/${name}\``, { [`${SKILL}/scripts/${name}`]: code });
