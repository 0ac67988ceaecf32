import { findings, type Files } from '../../support/library';

export const skillMd = (name: string, description: string, body = '', fields = ''): Files => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${fields}---\n${body}`,
});

export const manifest = (name: string, description: string, fields = ''): Files => ({
  [`skills/${name}/manifest.yaml`]: `name: ${name}\ndescription: ${JSON.stringify(description)}\n${fields}`,
});

const WORDING_RULES = ['vague-description', 'missing-trigger', 'missing-anti-example'];

export const wordingRules = (files: Files) =>
  findings(files)
    .map(({ rule }) => rule)
    .filter((rule) => WORDING_RULES.includes(rule));
