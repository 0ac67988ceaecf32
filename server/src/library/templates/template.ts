export const LANGUAGES = ['en', 'zh'] as const;
export type TemplateLanguage = (typeof LANGUAGES)[number];

/** Chooses between two wordings. A skill's language is its users', which need not be the editor's. */
export type Say = (english: string, chinese: string) => string;

export function sayIn(language: TemplateLanguage): Say {
  return (english, chinese) => (language === 'zh' ? chinese : english);
}

export interface SkillDraft {
  name: string;
  description: string;
  say: Say;
}

/** A path within the skill's folder to its text, with tab stops and stand-ins marked. */
export type TemplateFiles = Record<string, string>;

export interface DraftedSkill {
  name: string;
  description: string;
  files: TemplateFiles;
}

export interface Template {
  name: string;
  title(): string;
  detail(): string;
  files(draft: SkillDraft): TemplateFiles;
  /** What `skillwright test` must be given for it to succeed. */
  testOption?: string;
  /** Skills that this one calls. They are created beside it unless the library has them. */
  dependencies?(say: Say): DraftedSkill[];
}

// Templates are plain text with marks around what the author must write, so that no code in them needs escaping.
// The marks are noncharacters, which Unicode keeps for such use.

const STOP = /\ufdd0([^\ufdd1]*)\ufdd1/g;
const STAND_IN = /\ufdd2([\w-]+)\ufdd3([^\ufdd4]*)\ufdd4/g;

/** What the author has still to write. A step in code is named for what the template's code does. */
export type Step =
  | 'question'
  | 'near-miss'
  | 'steps'
  | 'output'
  | 'parameters'
  | 'return'
  | 'dependencies'
  | 'call'
  | 'counts-characters'
  | 'counts-lines'
  | 'writes-notes'
  | 'calls-demos';

/** Marks text that only holds a place. Advice that a finished skill may well keep is not marked. */
export function standIn(step: Step, text: string): string {
  return `\ufdd2${step}\ufdd3${text}\ufdd4`;
}

export function standInsOf(template: string): { step: Step; text: string }[] {
  return Array.from(template.matchAll(STAND_IN), ([, step, text = '']) => ({
    step: step as Step,
    text: toPlainText(text),
  }));
}

export function stop(placeholder: string): string {
  return `\ufdd0${placeholder.replace(STOP, '$1')}\ufdd1`;
}

export function toPlainText(template: string): string {
  return template.replace(STAND_IN, '$2').replace(/[\ufdd0-\ufdd4]/g, '');
}

/** In the snippet syntax of LSP and VS Code. Equal placeholders are one stop, and are typed once. */
export function toSnippet(template: string): string {
  const placeholders: string[] = [];
  const escaped = template.replace(STAND_IN, '$2').replace(/[$\\]/g, '\\$&');
  return escaped.replace(STOP, (_, placeholder: string) => {
    if (!placeholders.includes(placeholder)) placeholders.push(placeholder);
    return `\${${placeholders.indexOf(placeholder) + 1}:${placeholder.replaceAll('}', '\\}')}}`;
  });
}

/** The shape of a good description, for an author who has not given one. */
export function descriptionOutline(say: Say): string {
  return say(
    `${stop('Does something')}. Use when the user ${stop('needs it')}. Do not use for ${stop('anything else')}.`,
    `${stop('处理各种事情')}。当用户${stop('需要')}时使用。不适用于${stop('其他情况')}。`,
  );
}
