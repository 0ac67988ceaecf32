import { describe, expect, test } from 'vitest';
import { findings } from '../support/library';
import { HEAD, MANIFEST } from './ship';

describe('suppression', () => {
  const count = (text: string) => findings({ [MANIFEST]: HEAD + text }, 'manifest-schema').length;
  test.each([
    ['# skillwright-disable-next-line manifest-schema\ntimeout: a\nkind: b', 1],
    ['timeout: a\nnote: Write `# skillwright-disable` to be quiet', 1],
    ['timeout: a # skillwright-disable-line\nkind: b', 1],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link, manifest-schema -- known', 0],
    ['timeout: a\nkind: b\n# skillwright-disable broken-link', 2],
  ])('%j leaves %i', (text, left) => expect(count(text)).toBe(left));
});
