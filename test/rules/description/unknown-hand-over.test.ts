import { expect, test } from 'vitest';
import { findings, ROOT, type Files } from '../../support/library';
import { manifest, skillMd } from './support';

const NEIGHBOURS = {
  ...skillMd('sea-forecast', 'Gives the wind and the swell. For prices, see berth-fees.'),
  ...skillMd('berth-fees', 'Prices a berth by length. Not for weather (use sea-forecast).'),
};
const tides = (pointer: string): Files => skillMd('tide-times', `Finds high water for a port. ${pointer}`);

/** Each underlined name, with the character after it. */
const underlined = (files: Files) =>
  findings(files, 'unknown-hand-over').map(({ location: { path, start, end } }) =>
    files[path.slice(ROOT.length + 1)]!.slice(start, end + 1),
  );

test.each([
  ['For fuel, see fuel-dock.', ['fuel-dock.']],
  ['Not for fuel (use the `fuel-dock` skill instead).', ['fuel-dock`']],
  ['Knows fuel-dock-hours. Not for fuel; use fuel-dock', ['fuel-dock"']],
  ['不用于加油（改用 fuel-dock）。', ['fuel-dock）']],
  ['For wind, see sea-forecast.', []],
  ['For the source, see below.', []],
  ['If asked, use twenty-four hour times.', []],
])('%j underlines %j', (pointer, names) => {
  expect(underlined({ ...NEIGHBOURS, ...tides(pointer) })).toEqual(names);
});

test('a slip is offered the name that was meant', () => {
  expect(findings({ ...NEIGHBOURS, ...tides('For prices, see berth-fee.') }, 'unknown-hand-over')).toMatchObject([
    { fixes: [{ edits: [{ text: 'berth-fees' }] }] },
  ]);
});

test("a manifest's name may be written with hyphens", () => {
  const files = { ...NEIGHBOURS, ...manifest('fuel_dock', 'Sells diesel.'), ...tides('For fuel, see fuel-dock.') };
  expect(underlined(files)).toEqual([]);
});

test('both descriptions of a skill are judged', () => {
  const pointer = 'For fuel, see fuel-dock.';
  const files = { ...NEIGHBOURS, ...tides(pointer), ...manifest('tide-times', `Finds high water. ${pointer}`) };
  expect(underlined(files)).toHaveLength(2);
});

test('a library that points to programs as often as to its skills gets no finding', () => {
  expect(underlined(tides('To plot them, use tide-plot.'))).toEqual([]);
  expect(underlined({ ...NEIGHBOURS, ...tides('To plot, use tide-plot. To print, use lp-print.') })).toEqual([]);
});
