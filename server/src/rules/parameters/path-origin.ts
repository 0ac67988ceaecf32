import { t } from '@vscode/l10n';
import { hasCjk } from '../../base/measure';
import { setValue } from '../../base/yaml/edit';
import { isInputPath, type Property } from '../../library/parameters';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';
import { declaredParameters } from './declared-parameters';

const ORIGIN =
  /\buser|\b(?:earlier|previous|prior|upstream|returned|provided|supplied|given|uploaded|attached)\b|\bfrom\b|\b(?:invent|guess|make up)\b|用户|上一|前一|之前|先前|上游|返回|来自|提供|上传|编造|猜|ユーザー/i;
const TO_BE_WRITTEN = /\bto (?:write|create|save)\b|写入|保存|输出|書き込/i;

export const pathOrigin: Rule = {
  name: 'path-origin',
  severity: 'info',
  summary: 'A path parameter does not say where the path comes from.',
  reason:
    'Models invent plausible paths. Saying that the path must come from the user or from an earlier result stops most of that.',
  bad: skillManifest('parameters:\n  table_path: { type: string, description: The tide table }'),
  good: skillManifest(
    'parameters:\n  table_path: { type: string, description: "The tide table, as the user gave it" }',
  ),
  *checkSkill(skill) {
    for (const property of declaredParameters(skill).filter(isPath)) {
      const description = property.field.get('description');
      const text = description?.text?.trim();
      if (!description || !text || ORIGIN.test(text) || TO_BE_WRITTEN.test(text)) continue;
      const stem = text.replace(/[.。]$/, '');
      // The sentence is for the model, in the description's own language.
      const completed = hasCjk(text)
        ? `${stem}。必须来自用户或之前的结果，不要编造。`
        : `${stem}. It must come from the user or an earlier result.`;
      yield {
        message: t(
          'Models invent paths. Say that {0} must come from the user or from an earlier result.',
          property.name,
        ),
        location: description.location,
        fixes: [{ title: t('Say where the path comes from'), safe: false, edits: [setValue(description, completed)] }],
      };
    }
  },
};

function isPath({ name, schema }: Property): boolean {
  const isFreeText =
    ['string', 'array', undefined].includes(schema.type as string) && !schema.enum && !('default' in schema);
  return isFreeText && isInputPath(name, schema);
}
