import { t } from '@vscode/l10n';
import { asAdvice } from '../../base/problem';
import { setValue } from '../../base/yaml/edit';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { FAULTS, grade } from './reactions';
import { hostField, mayBeUploaded, namedHosts } from './targets';

const TAG = /<(\/?\p{L}[^<>]{0,200})>/gu;
/** Other than an arrow, such as `<->`. */
const BRACKETED = /<(?![-=]+>)[^<>]{1,200}>/;

/** Without it, as from `<name>.json`, the model still sees what is meant. */
const IN_A_PATH = /<[\w-]+>(?=\.\w|\/)|(?<=\/)<[\w-]+>/g;

export const angleBrackets: Rule = {
  name: 'angle-brackets',
  severity: 'warning',
  summary: 'The description holds text between `<` and `>`.',
  reason: `The Claude upload takes it for an XML tag and refuses the skill. VS Code deletes the brackets and all between them.
skill-creator, which packs skills for the upload, refuses any \`<\` or \`>\`. Where no host is named, a placeholder in a path
gets advice, and so does any tag where the repository's README does not speak of claude.ai.`,
  bad: skillPage({ description: 'Finds high water. Use when asked for the tide at <port>. Not for weather.' }),
  good: skillPage({ description: 'Finds high water. Use when asked for the tide at a port. Not for weather.' }),
  checkSkill(skill) {
    const field = hostField(skill, 'description');
    const text = field?.text ?? '';
    const tag = text.match(TAG)?.[0];
    const found = tag ?? BRACKETED.exec(text)?.[0];
    if (!field) return [];
    // skill-creator refuses even an arrow, which is too common to mention unless the author aims at the upload.
    const bracket = tag ? undefined : /[<>]/.exec(text)?.[0];
    if (bracket && namedHosts(skill).includes('claude-upload')) {
      const message = t('The description holds {0}. Write it in words.', bracket);
      return grade(skill, FAULTS.bracketInDescription, { message, location: field.location });
    }
    if (!found) return [];
    const edits = [setValue(field, text.replace(TAG, '[$1]').trim())];
    const graded = grade(skill, tag ? FAULTS.tagInDescription : FAULTS.bracketsInDescription, {
      message: t('{0} in the description looks like an XML tag. Write it without angle brackets.', found),
      location: field.find(found),
      fixes: tag ? [{ title: t('Use square brackets'), safe: false, edits }] : [],
    });
    if (namedHosts(skill).length > 0) return graded;
    // Without an upload, the only harm is that VS Code drops a word or two.
    const mayMatter = BRACKETED.test(text.replace(IN_A_PATH, '')) && mayBeUploaded(skill);
    return mayMatter ? graded : graded.map(asAdvice);
  },
};
