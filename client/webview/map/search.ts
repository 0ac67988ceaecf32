import type { MapSkill } from '../../../server/src/protocol/map';

/** The skills that have every word in their name or description: the very name first, then other names. */
export function search(skills: readonly MapSkill[], query: string): MapSkill[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const closeness = ({ name }: MapSkill): number => Number(has(name)) + Number(name.toLowerCase() === wanted);
  return skills
    .filter(({ name, description }) => has(`${name} ${description}`))
    .sort((a, b) => closeness(b) - closeness(a));
}
