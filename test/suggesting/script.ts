// A small library, and a model for it that picks a skill whose description has the question's first word.
export const PAGE = 'skills/tides/SKILL.md';
export const VAGUE = 'A powerful assistant for all your needs.';
export const GOOD =
  'Finds high and low water for a port. Use when a sailor asks about water. Not for gusts; use winds.';
export const GREEDY =
  'Finds high water and gale warnings for a port. Use when a sailor asks. Not for gusts; use winds.';
export const USELESS = 'Reads the almanac of a port. Use when a sailor names the almanac. Not for gusts; use winds.';

export const page = (name: string, description: string, body = 'Look the port up in the almanac.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

export const LIBRARY = {
  [PAGE]: page('tides', VAGUE),
  'skills/winds/SKILL.md': page('winds', 'Gives gale warnings for a port. Use when a sailor asks. Not for tides.'),
};

export const numbered = (opening: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${opening} at pier ${index + 1}?`);

export const DRAFTS = {
  own: numbered('Water level', 12),
  nearMisses: numbered('Bottled water', 6),
  rivals: { winds: numbered('Gale force', 4) },
};

export const isDrafting = (prompt: string) => prompt.includes('"nearMisses"');
export const isProposing = (prompt: string) => prompt.includes('"descriptions"');

export function replyTo(prompt: string, descriptions = [USELESS, GOOD, GREEDY], drafts: object = DRAFTS): string {
  if (isDrafting(prompt)) return JSON.stringify(drafts);
  if (isProposing(prompt)) return `Here you are:\n\`\`\`json\n${JSON.stringify({ descriptions })}\n\`\`\``;
  const word = /^(\w+).*\n\n\(Do not answer yet/m.exec(prompt)?.[1]?.toLowerCase() ?? '';
  const fits = (name: string) => new RegExp(`^- ${name}: .*${word}`, 'm').test(prompt);
  return JSON.stringify({ skill: ['tides', 'winds'].find(fits) ?? null });
}
