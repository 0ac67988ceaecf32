import { expect, test } from 'vitest';
import { search } from '../../client/webview/map/search';
import type { MapSkill } from '../../server/src/protocol/map';

const SKILLS = [
  { name: 'invoice', description: 'Bills an order, or a refund. 开发票' },
  { name: 'refund-status', description: 'Says how far it has got.' },
  { name: 'refund', description: 'Returns the money for an order (C++).' },
] as MapSkill[];

test.each([
  [' Refund ', ['refund', 'refund-status', 'invoice']],
  ['order money', ['refund']],
  ['发票', ['invoice']],
  ['(c++', ['refund']],
  ['weather', []],
])('a search for "%s"', (query, names) => {
  expect(search(SKILLS, query).map(({ name }) => name)).toEqual(names);
});
