import { skillPage, type Files } from '../rule';

/** A skill whose one command runs its one script, for the `bad` and `good` of a rule. */
export function scriptSkill(script: string, command = 'python scripts/tides.py Dover', name = 'tides.py'): Files {
  return { ...skillPage({ body: `Run \`${command}\`.` }), [`skills/tide-times/scripts/${name}`]: script };
}
