import { memoize } from '../base/memoize';
import { nearMiss } from '../base/names';
import type { Field } from '../base/yaml/field';
import { parseYaml } from '../base/yaml/parse';
import { MANIFEST_FILES } from './manifest';
import { decoded, metadataOf } from './metadata';
import type { Skill } from './skill';

type SideEffects = 'writes' | 'none' | 'unmarked';

const KEY = 'side_effects';
const SIMILAR_KEY = /side[-_ ]?effect|副作用|^(is[-_ ]?)?(destructive|mutat(es|ing))$/i;
/** As in `no_side_effects` and `side-effect-free`. */
const NEGATED_KEY = /^(has[-_ ]?)?(no|without)[-_ ]?side|free$|[无無没沒]/i;
const YES = /^(true|yes|on|1|是|有)$/i;
const NO = /^(false|no|off|none|0|否|无|没有)$/i;

const declarationsOf = memoize((skill: Skill): Field[] => {
  const { manifest, instructions, entries, files, folder, registration } = skill;
  // A second manifest or a second document is otherwise ignored, but a side effect that it declares still counts.
  const manifests = entries
    .filter(({ name }) => MANIFEST_FILES.includes(name))
    .map(({ name }) => `${folder}/${name}`)
    .flatMap((path) => (path === manifest?.source.path ? manifest.source : files.read(path)) ?? [])
    .map((source) => parseYaml(source));
  return [...manifests, registration?.manifest, instructions?.frontMatter]
    .flatMap((file) => file?.documents ?? [])
    .flatMap((root) => {
      const own = metadataOf(root)?.children() ?? [];
      return [...root.children(), ...own, ...own.flatMap((group) => group.children())];
    })
    .filter(({ key }) => SIMILAR_KEY.test(String(key)) || nearMiss(String(key), [KEY]));
});

/** `unmarked` means that the skill does not say. Like `none`, it runs unasked. The runner adds those of dependencies. */
export const sideEffectsOf = memoize((skill: Skill): SideEffects => {
  const meanings = declarationsOf(skill).map(meaningOf);
  return (['writes', 'none'] as const).find((each) => meanings.includes(each)) ?? 'unmarked';
});

/** The declared effects in the author's words. Empty where the skill only says that it has some. */
export function describeSideEffects(skill: Skill): string[] {
  const texts = declarationsOf(skill)
    .filter((field) => meaningOf(field) === 'writes')
    .flatMap((field) => (field.text?.startsWith('[') ? decoded(field) : field).texts())
    .map((text) => text.trim());
  return [...new Set(texts)].filter((text) => text && !YES.test(text) && !NO.test(text));
}

/** Any similar key can say that a skill writes. Only ours can say that it does not, since that also allows retries. */
function meaningOf(field: Field): SideEffects {
  const key = String(field.key);
  const { value, text = '' } = decoded(field);
  const isNone = value === false || value === 'none' || (Array.isArray(value) && value.length === 0);
  if (key === KEY) return isNone ? 'none' : 'writes';
  // `check` reports a slip among the top-level keys, and the skill counts as writing until it is corrected.
  const isSlip = !field.parent?.parent && nearMiss(key, [KEY]);
  const deniesEffects = NEGATED_KEY.test(key) ? YES.test(text) : isNone || NO.test(text);
  return deniesEffects && !isSlip ? 'unmarked' : 'writes';
}
