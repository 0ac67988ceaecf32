import { t } from '@vscode/l10n';
import { isScalar } from 'yaml';
import { insert, type TextEdit } from '../../base/changes';
import type { Fix } from '../../base/problem';
import { setValue } from '../../base/yaml/edit';
import type { Field } from '../../base/yaml/field';
import { splitDescriptionOf } from '../../descriptions/claims';
import { languageOf, type Language } from '../../descriptions/language';
import { sentencesOf } from '../../descriptions/sentences';
import { statesTrigger } from '../../descriptions/triggers';
import { LONGEST_DESCRIPTION } from '../../library/hosts';
import type { Skill } from '../../library/skill';
import { descriptionOf } from './described';

const LONGEST_GIST = { en: 80, zh: 30 };
const NEEDS_ESCAPING = /["'\\\n]|: | #/;

/** Ends the description with a clause, in its own language, that sends the rival's requests to the rival. */
export function addExclusionFix(skill: Skill, rival: Skill): Fix | undefined {
  const description = descriptionOf(skill);
  if (!description) return undefined;
  const { text, language } = description;
  const addition = jointAfter(text, language) + clauseFor(rival, language);
  if (text.length + addition.length > LONGEST_DESCRIPTION) return undefined;
  // A manifest and front matter that agree must go on agreeing.
  const copies = [skill.manifest, skill.instructions?.frontMatter]
    .flatMap((file) => file?.root?.get('description') ?? [])
    .filter((field) => field.text?.trim() === text);
  return {
    title: t('Add a "Do not use for…" clause that names {0}', rival.name),
    safe: false,
    edits: copies.map((field) => append(field, text, addition)),
  };
}

function jointAfter(text: string, language: Language): string {
  const isClosed = /[.!?。！？]["”」)）]?$/.test(text);
  if (language === 'zh') return isClosed ? '' : '。';
  return isClosed ? ' ' : '. ';
}

function clauseFor(rival: Skill, language: Language): string {
  const { name } = rival;
  const gist = gistOf(rival, language);
  if (language === 'zh') return `不要用于${gist ?? ` ${name} 负责的请求`}，请使用 ${name}。`;
  return `Do not use for what ${name} does${gist ? ` (${gist})` : ''}; use ${name} instead.`;
}

/** What a skill does, if the first sentence of its description says so briefly. */
function gistOf(skill: Skill, language: Language): string | undefined {
  const sentence = sentencesOf(splitDescriptionOf(skill).positive)[0]?.text.replace(/[.!?。！？]+$/, '') ?? '';
  const fits = sentence !== '' && sentence.length <= LONGEST_GIST[language] && !NEEDS_ESCAPING.test(sentence);
  if (!fits || languageOf(sentence) !== language || statesTrigger(sentence)) return undefined;
  return sentence.replace(/^[A-Z](?=[a-z]+s )/, (initial) => initial.toLowerCase());
}

/** Inserts where it can, which keeps the author's quoting and line breaks. */
function append(field: Field, text: string, addition: string): TextEdit {
  const { path, start, end } = field.location;
  const isInBraces = field.parent?.source.text[field.parent.location.start] === '{';
  if (!isScalar(field.node) || isInBraces || NEEDS_ESCAPING.test(addition)) return setValue(field, text + addition);
  const isQuoted = /["']/.test(field.source.text.charAt(start));
  return insert(path, isQuoted ? end - 1 : end, addition);
}
