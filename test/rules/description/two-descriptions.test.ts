import { describe, expect, it } from 'vitest';
import { findings, type Files } from '../../support/library';
import { afterFix } from '../fixtures';
import { manifest, skillMd } from './support';

const WHAT = 'Plans the pruning of a rose bush.';
const GOOD = `${WHAT} Use when a gardener asks where to cut. Do not use for hedges.`;
const VAGUE = 'A powerful assistant for all your needs.';
const [MANIFEST, PAGE] = ['skills/a/manifest.yaml', 'skills/a/SKILL.md'];

const both = (inManifest: string, inPage: string): Files => ({
  ...manifest('a', inManifest, 'parameters: { variety: { type: string } }\n'),
  ...skillMd('a', inPage),
});
const places = (files: Files, rule: string) =>
  Object.fromEntries(findings(files, rule).map(({ file, severity }) => [file, severity]));

describe('a description in both the manifest and SKILL.md', () => {
  it.each([
    [GOOD, VAGUE, { [PAGE]: 'warning' }],
    [VAGUE, GOOD, { [MANIFEST]: 'warning' }],
    [VAGUE, VAGUE, { [MANIFEST]: 'warning', [PAGE]: 'warning' }],
    [GOOD, GOOD, {}],
  ])('is called vague where it stands: %j and %j', (inManifest, inPage, expected) => {
    expect(places(both(inManifest, inPage), 'vague-description')).toEqual(expected);
  });

  it.each([
    [GOOD, VAGUE],
    [VAGUE, GOOD],
  ])('can take the better text from the other: %j and %j', (inManifest, inPage) => {
    const after = afterFix(both(inManifest, inPage), 'vague-description');
    expect(after).toEqual(both(GOOD, GOOD));
  });

  it('gets an outline in both files where they are the same, and else only where it is vague', () => {
    const outlined = (files: Files) =>
      findings(files, 'vague-description')
        .find(({ file }) => file === PAGE)
        ?.fixes?.at(-1)?.edits;
    expect(outlined(both(VAGUE, VAGUE))).toHaveLength(2);
    expect(outlined(both(GOOD, VAGUE))).toMatchObject([{ path: expect.stringContaining(PAGE) }]);
  });

  it('needs its trigger in SKILL.md, which is all that a host reads', () => {
    expect(places(both(GOOD, WHAT), 'missing-trigger')).toEqual({ [PAGE]: 'info' });
    expect(places(both(WHAT, GOOD), 'missing-trigger')).toEqual({});
  });

  it.each(['missing-trigger', 'missing-anti-example'])('shows %s in both files, and warns once', (rule) => {
    expect(places(both(WHAT, WHAT), rule)).toEqual({ [MANIFEST]: 'warning', [PAGE]: 'info' });
  });
});
