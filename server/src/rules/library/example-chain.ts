import { skillManifest, type Files } from '../rule';

/** A library for a rule's page: skill name to the fields that matter. */
export function chainOfSkills(skills: Record<string, string>): Files {
  return Object.fromEntries(
    Object.entries(skills).flatMap(([name, fields]) =>
      Object.entries(skillManifest(fields, name, `Use when asked to ${name.replaceAll('_', ' ')}.`)),
    ),
  );
}
