import { unescape } from 'node:querystring';
import { resolve } from '../../protocol/paths';
import { entryOf, entryOverrideIn } from '../../skill/entry';
import { examplesOf, fixturePath } from '../../skill/examples';
import { linksOf } from '../../skill/markdown';
import type { Skill } from '../../skill/skill';
import { memoize } from '../../text/memoize';
import { inValue, type Mention } from './mention';

/** The entries, fixtures and linked files of a skill. They need not exist. */
export const fileMentionsIn = memoize((skill: Skill): Mention[] => {
  const examples = examplesOf(skill).flatMap(({ field }) => field ?? []);
  const entries = [undefined, ...examples.filter((example) => example.get('entry'))].flatMap((example) => {
    const { field, path = '', functionName } = entryOf(skill, entryOverrideIn(example)) ?? {};
    return inValue(field).map((location) => ({ location, name: path, functionName }));
  });
  const fixtures = examples
    .flatMap((example) => example.get('files')?.scalars() ?? [])
    .flatMap((field) => inValue(field).map((location) => ({ location, name: fixturePath(field) })));
  const links = (skill.instructions ? linksOf(skill.instructions) : []).flatMap(({ target, ...location }) => {
    const url = /^([a-z][\w+.-]*:|[#/])/i.test(target) ? undefined : target.replace(/[#?].*/s, '');
    return url ? [{ location, name: resolve(skill.folder, unescape(url)) }] : [];
  });
  return [...entries, ...fixtures, ...links];
});
