export const INSTRUCTIONS_FILE = 'SKILL.md';
export const MANIFEST_FILES = ['manifest.yaml', 'manifest.yml', 'skill.yaml', 'skill.yml'];
export const EXAMPLES_FOLDER = 'examples';
/** The Agent Skills specification's limit for a skill's name, which is also its folder's. */
export const LONGEST_NAME = 64;

/** In any letter case, so that the wrong case can be reported. */
export function isInstructionsFileName(name: string): boolean {
  return name.length === INSTRUCTIONS_FILE.length && name.toLowerCase() === 'skill.md';
}

export function isSkillFileName(name: string): boolean {
  return isInstructionsFileName(name) || MANIFEST_FILES.includes(name);
}
