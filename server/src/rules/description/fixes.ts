// Fixes for a description. They write its frame, and leave a tab stop for each part that only the author knows.
import { t } from '@vscode/l10n';
import { isScalar } from 'yaml';
import { insert, type TextEdit } from '../../base/changes';
import type { Fix } from '../../base/problem';
import { setValue } from '../../base/yaml/edit';
import type { Field } from '../../base/yaml/field';
import type { Language } from '../../descriptions/language';
import { LONGEST_DESCRIPTION } from '../../library/hosts';
import type { Skill } from '../../library/skill';
import { descriptionFieldsOf, descriptionOf, type Description } from './described';
import { BLANKS } from './placeholders';

const NEEDS_ESCAPING = /["'\\\n]|: | #/;

/** Ends the description with a clause, in its own language, that turns some requests away, to the rival if there is one. */
export function addExclusionFix(skill: Skill, rival?: Skill, description = descriptionOf(skill)): Fix | undefined {
  if (!description) return undefined;
  const { language } = description;
  // The rival's own words will not do here: they are close to this skill's, which would then disown its job.
  const blank = BLANKS[language][rival ? 'difference' : 'nearMiss'];
  const clause =
    language === 'zh'
      ? `不要用于${blank}${rival ? `，请使用 ${rival.name}` : ''}。`
      : `Do not use for ${blank}${rival ? `; use ${rival.name} instead` : ''}.`;
  const title = rival
    ? t('Add a "Do not use for…" clause that names {0}', rival.name)
    : t('Add a "Do not use for…" clause to fill in');
  const edits = endWith(clause, skill, description);
  return edits && { title, safe: false, edits, tabStops: [blank] };
}

/** Replaces a vague description with the outline of a good one. What it turns away stays. */
export function outlineFix(skill: Skill, description = descriptionOf(skill)): Fix | undefined {
  if (!description) return undefined;
  const { text, language, exclusions } = description;
  const { task, requests, nearMiss } = BLANKS[language];
  if (text.includes(task)) return undefined;
  const kept = exclusions.map((clause) => clause.text.replace(/\s+/g, ' ')).join(' ');
  const outline =
    language === 'zh'
      ? `${task}。当用户${requests}时使用。${kept || `不要用于${nearMiss}。`}`
      : `${task}. Use when the user ${requests}. ${kept || `Do not use for ${nearMiss}.`}`;
  return {
    title: t('Replace with an outline to fill in'),
    safe: false,
    edits: copiesOf(skill, text).map((field) => setValue(field, outline)),
    tabStops: kept ? [task, requests] : [task, requests, nearMiss],
  };
}

/** Ends the description with a sentence that says when to use the skill. */
export function addTriggerFix(skill: Skill, description = descriptionOf(skill)): Fix | undefined {
  if (!description) return undefined;
  const { language } = description;
  const { requests } = BLANKS[language];
  const sentence = language === 'zh' ? `当用户${requests}时使用。` : `Use when the user ${requests}.`;
  const edits = endWith(sentence, skill, description);
  return edits && { title: t('Add a "Use when…" sentence to fill in'), safe: false, edits, tabStops: [requests] };
}

/** Undefined where the description would grow too long. */
function endWith(sentence: string, skill: Skill, { text, language }: Description): TextEdit[] | undefined {
  const addition = jointAfter(text, language) + sentence;
  if (text.length + addition.length > LONGEST_DESCRIPTION) return undefined;
  return copiesOf(skill, text).map((field) => append(field, text, addition));
}

/** A manifest and front matter that agree must go on agreeing. */
export function copiesOf(skill: Skill, text = skill.description): Field[] {
  return descriptionFieldsOf(skill).filter((field) => field.text?.trim() === text);
}

function jointAfter(text: string, language: Language): string {
  const isClosed = /[.!?。！？]["”」)）]?$/.test(text);
  if (language === 'zh') return isClosed ? '' : '。';
  return isClosed ? ' ' : '. ';
}

/** Inserts where it can, which keeps the author's quoting and line breaks. */
function append(field: Field, text: string, addition: string): TextEdit {
  const { path, start, end } = field.location;
  const isInBraces = field.parent?.source.text[field.parent.location.start] === '{';
  if (!isScalar(field.node) || isInBraces || NEEDS_ESCAPING.test(addition)) return setValue(field, text + addition);
  const isQuoted = /["']/.test(field.source.text.charAt(start));
  return insert(path, isQuoted ? end - 1 : end, addition);
}
