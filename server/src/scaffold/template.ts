export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Chooses between two wordings. A skill's language is its users', which need not be the editor's. */
export type Say = (english: string, chinese: string) => string;

export function sayIn(language: Language): Say {
  return (english, chinese) => (language === 'zh' ? chinese : english);
}

export interface Draft {
  name: string;
  description: string;
  say: Say;
}

/** A path within the skill's folder to its text, with tab stops marked. */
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
  files(draft: Draft): TemplateFiles;
  /** What `skillwright test` must be given for it to succeed. */
  testOption?: string;
  /** Skills that this one calls. They are created beside it unless the library has them. */
  dependencies?(say: Say): DraftedSkill[];
}
