import type { Rule } from '../rule';
import type { Files } from '../samples';

const registered = (description: string): Files => ({
  'skills/tides.py': `@registry.register(name="find_tides", description=${description})\ndef find_tides():\n    return {"high": "12:04"}\n`,
});

export const unreadRegistration: Rule = {
  name: 'unread-registration',
  severity: 'info',
  summary: "A decorator's name, description, schema or other field is known only when the code runs.",
  reason: `[Python functions](../python-functions.md) are found without running them, so only literals and the file's own
constants can be read. A skill whose description cannot be read is ranked and served without one. Where its schema cannot
be read, its parameters come from its signature.`,
  bad: registered('load_text("tides")'),
  good: registered('"Finds high water. Use when a sailor asks about tides. Not for weather."'),
  checkSkill: ({ registration }) => registration?.unread.map(({ message, location }) => ({ message, location })) ?? [],
};
