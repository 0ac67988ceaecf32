import { expect, test } from 'vitest';
import { dot } from '../../server/src/descriptions/meaning/table';
import { meanOf, wordVectorsIn } from '../../server/src/descriptions/meaning/words';

const embed = (text: string) => meanOf(wordVectorsIn(text));

const SUBJECTS = ['Forecasts the weather for a city', 'Refunds a paid order', 'Translates a document into French'];

test.each([
  ['is it going to snow tomorrow', 0],
  ['明天会下雨吗', 0],
  ['I want my money back', 1],
  ['我要退款', 1],
  ['把這篇文章翻譯成英語', 2],
])('"%s" is nearest to the text on its subject', (question, nearest) => {
  const cosines = SUBJECTS.map((subject) => dot(embed(question), embed(subject)));
  expect(cosines.indexOf(Math.max(...cosines))).toBe(nearest);
});

test('each word keeps its place in the text as it was written', () => {
  const text = '🎉 parseCsv: ＰＤＦ parcels, xqzzy 天氣';
  expect(wordVectorsIn(text).map(({ word, start, end }) => [word, text.slice(start, end)])).toEqual([
    ['parse', 'parse'],
    ['csv', 'Csv'],
    ['pdf', 'ＰＤＦ'],
    ['parcel', 'parcels'],
    ['天气', '天氣'],
  ]);
});

test('a subject weighs more than grammar', () => {
  const [the, weather] = wordVectorsIn('the weather');
  expect(weather!.weight).toBeGreaterThan(4 * the!.weight);
});

test('a text has length 1, unless none of its words is known', () => {
  expect(dot(embed('refund an order'), embed('refund an order'))).toBeCloseTo(1);
  expect(new Set(embed('xqzzy 42'))).toEqual(new Set([0]));
});
