// Python functions that a decorator registers as skills. Several share a file, so each is known by a folder that does
// not exist, `orders.py/find_order`, and has its examples beside the file, under its name.
import { basename, childOf, dirname } from './paths';
import type { SkillSummary } from './skills';

const DECORATOR = /^[ \t]*@[\w.]*(?:skill|register)\b/im;
const SKILL_WORDS = /^[ \t]*@[\w.]*skill|\bparameters_schema\b|\bdescription *=|skill_?registry/im;

/** A plain search, which rules out nearly every Python file before any is parsed. */
export function mayRegisterSkills(text: string): boolean {
  return DECORATOR.test(text) && SKILL_WORDS.test(text);
}

export function functionFolder(file: string, name: string): string {
  return childOf(file, name.replace(/[\\/:*?"<>|]|^\./g, '_'));
}

/** For a file or folder `examples/NAME…`: the folder around `examples`, and the name. */
export function examplesOwnerOf(path: string): { home: string; name: string } | undefined {
  const [, examples, name] = /^(.*\/examples)\/([^/]+?)(?:\.(?:ya?ml|jsonl?))?(?:\/|$)/i.exec(path) ?? [];
  return examples && name ? { home: dirname(examples), name } : undefined;
}

/** The files and folders that belong to a skill. Those of a registered function lie outside its folder. */
export function placesOf({ folder, registration }: Pick<SkillSummary, 'folder' | 'registration'>): string[] {
  if (!registration) return [folder];
  const examples = `${dirname(registration.path)}/examples/${basename(folder)}`;
  return [registration.path, ...['', '.yaml', '.yml', '.json', '.jsonl'].map((ending) => examples + ending)];
}
