import { linkSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { insert } from '../../server/src/text/changes';
import { writeChanges } from '../../server/src/workspace/write';
import { temporaryFolder } from '../support/library';

test('a file that two skills share through a link is edited once', () => {
  const folder = temporaryFolder({ 'a.yaml': 'name: 1\n' });
  linkSync(`${folder}/a.yaml`, `${folder}/b.yaml`);
  const edits = [`${folder}/a.yaml`, `${folder}/b.yaml`].flatMap((path) => [
    insert(path, 6, '"'),
    insert(path, 7, '"'),
  ]);
  writeChanges({ edits });
  expect(readFileSync(`${folder}/a.yaml`, 'utf8')).toBe('name: "1"\n');
});
