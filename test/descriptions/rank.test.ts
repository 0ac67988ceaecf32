import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { examples, manifest, open, page, SHOP } from './support';

describe('ranking', () => {
  it('puts the skill with the most telling words first, and shows them as they were typed', () => {
    const [first] = open(SHOP).rank('Where are my Parcels? Give me the delivery status of each tracking number');
    expect(first).toMatchObject({ skill: 'track-parcel', estimate: 'likely' });
    expect(first?.matched.toSorted()).toEqual(['Parcels', 'delivery', 'number', 'status', 'tracking']);
  });

  it('finds Chinese words without spaces, and joins them up again', () => {
    const { rank } = open({ ...page('a', '根据快递单号查询物流状态。'), ...page('b', '为已付款的订单办理退款。') });
    expect(rank('这个快递单号到哪了')[0]).toMatchObject({ skill: 'a', matched: ['快递单号'] });
  });

  it.each([
    ['a synonym', 'where is my shipment', 'track-parcel'],
    ['a translation', '我要退款', 'refund-order'],
    ['traditional characters', '我的包裹發貨了嗎', 'track-parcel'],
    ['a word of near meaning', 'is it going to snow', 'forecast-weather'],
    ['a word of near meaning in the other language', '明天会下雪吗', 'forecast-weather'],
    ['full-width letters', 'ｒｅｆｕｎｄ', 'refund-order'],
    ['a name in camel case', 'run forecastWeather', 'forecast-weather'],
  ])('matches %s', (_, question, skill) => {
    expect(open(SHOP).names(question)[0]).toBe(skill);
  });

  it('prefers the word itself to its synonym', () => {
    const { names } = open({ ...page('x', 'Purge stale branches.'), ...page('z', 'Delete stale branches.') });
    expect(names('delete branches')).toEqual(['z', 'x']);
  });

  it('prefers a synonym to a word of near meaning', () => {
    const { names } = open({ ...page('a1', 'Prints freight labels.'), ...page('a2', 'Prints shipment labels.') });
    expect(names('parcel label')).toEqual(['a2', 'a1']);
  });

  it('reads a description in traditional characters, and shows a question in them as it was typed', () => {
    expect(open(page('x', '為樂器調音。')).rank('乐器调音')[0]?.matched).toEqual(['乐器调音']);
    expect(open(page('x', '为乐器调音。')).rank('樂器調音')[0]?.matched).toEqual(['樂器調音']);
  });

  it.each([
    ['check out the zither', 'Check on a zither.', 'Check out a zither.'],
    ['古筝的目的', '古筝 目 音准', '古筝 目的 音准'],
  ])('tells skills apart by a stop word beside another word in "%s"', (question, worse, better) => {
    expect(open({ ...page('x', worse), ...page('z', better) }).names(question)).toEqual(['z', 'x']);
  });

  it.each([
    ['down', 'why is checkout Down?', ['Down']],
    ['down', 'download the markdown', undefined],
    ['outage, what if', 'and what  if it fails', ['what  if']],
    ['IT', 'call IT', ['IT']],
    ['IT', 'call it', undefined],
    ['怎麼辦', '现在怎么办', ['怎么办']],
  ])('takes the keyword "%s" at its word in "%s", though it is a stop word', (keyword, question, matched) => {
    const { rank } = open({
      ...manifest('x', 'Tunes a zither.', { trigger_keywords: [keyword] }),
      ...manifest('z', 'Takes a tent down, and says what if it rains.'),
    });
    expect(rank(question).find(({ skill }) => skill === 'x')?.matched).toEqual(matched);
  });

  it('decides by meaning between skills that share the same words with the question', () => {
    const { names } = open({ ...page('a1', 'Books a dentist.'), ...page('a2', 'Books an airline.') });
    expect([names('book a flight')[0], names('book someone for my teeth')[0]]).toEqual(['a2', 'a1']);
  });

  it.each(['what is the capital of France', 'tell me a joke', 'fix this python bug'])(
    'lists no skill for "%s"',
    (question) => {
      expect(open(SHOP).names(question)).toEqual([]);
    },
  );

  it('lists no skill for stop words alone', () => {
    expect(open(page('x', 'How do I tune a zither?')).names('how do I')).toEqual([]);
  });

  it.each([
    ['the name', page('zither', 'Tunes strings.')],
    ['when_to_use', page('x', 'Tunes strings.', { when_to_use: ['A zither sounds flat'] })],
    ['trigger_keywords', page('x', 'Tunes strings.', { trigger_keywords: ['zither'] })],
    ['the triggers section, with a manifest', manifest('x', 'Tunes strings.', {}, '## Triggers\n- A flat zither\n')],
  ])('reads %s', (_, files) => {
    expect(open({ ...SHOP, ...files }).names('zither')).toHaveLength(1);
  });

  it.each([
    ['the triggers section, without a manifest', page('x', 'Tunes strings.', {}, '## Triggers\n- A flat zither\n')],
    ['another section', manifest('x', 'Tunes strings.', {}, '## Triggers\nStrings\n## Cautions\nA zither\n')],
    ['examples', { ...page('x', 'Tunes strings.'), ...examples('x', { question: 'zither' }) }],
    ['a disabled skill', page('zither', 'Tunes a zither.', { enabled: false })],
    ['a skill that only a person can invoke', page('zither', 'Tunes a zither.', { 'disable-model-invocation': true })],
  ])('ignores %s', (_, files) => {
    expect(open({ ...SHOP, ...files }).names('zither')).toEqual([]);
  });

  it('lists ten skills at most, and breaks ties the same way every time', () => {
    const files = Object.assign({}, ...[...'lkjhgfedcbnm'].map((name) => page(`s${name}`, 'Tunes a zither.')));
    expect(open(files).names('zither')).toEqual([...'bcdefghjkl'].map((name) => `s${name}`));
  });

  it('gives finite scores in falling order for any text', () => {
    const { rank } = open({ ...SHOP, ...page('empty', '') });
    const part = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('parcel', '退款', 'constructor', '__proto__'));
    fc.assert(
      fc.property(fc.array(part), (parts) => {
        const scores = rank(parts.join(' ')).map(({ score }) => score);
        expect(scores.filter(Number.isFinite).toSorted((a, b) => b - a)).toEqual(scores);
      }),
    );
  });
});

describe('"do not use" text', () => {
  const section = (text: string) => manifest('x', 'Tunes strings.', {}, `## Triggers\n- Flat strings\n\n${text}\n`);

  it.each([
    ['the description', page('x', 'Tunes strings. Do not use for a zither.')],
    ['a redirect', page('x', 'Tunes strings. For a zither, use other-tuner instead.')],
    ['when_to_use', page('x', 'Tunes strings.', { when_to_use: ['Flat strings', 'Not for a zither'] })],
    ['when_not_to_use', page('x', 'Tunes strings.', { when_not_to_use: 'A zither' })],
    ['a sentence of the triggers section', section('Do not use for a zither.')],
    ['a list under a lead-in', section('Do not use for:\n\n- A harp\n- A zither')],
    ['a list under a bold label', section('**Not for**\n- A zither')],
    ['a list under a Chinese label', section('不适用场景：\n- zither')],
    ['a list under a subheading', section('### When not to use\n- A zither')],
    ['a list under a subheading and a lead-in', section('### When not to use\nFor example:\n- A zither')],
    ['a crossed-out item', section('- ❌ A zither')],
  ])('in %s never counts for the skill', (_, files) => {
    const { names, rank } = open({ ...SHOP, ...files });
    expect(names('zither')).toEqual([]);
    expect(rank('zither strings')[0]).toMatchObject({ matched: ['strings'], excluded: ['zither'] });
    expect(rank('zither strings')[0]!.score).toBeLessThan(rank('harpsichord strings')[0]!.score);
  });

  it('ends at the next label', () => {
    expect(open(section('Not for:\n- A harp\n\nTypical questions:\n- A zither')).names('zither')).toEqual(['x']);
  });

  it('is not outweighed by a word of near meaning', () => {
    expect(open(page('x', 'Forecasts rain. Do not use for snow.')).names('snow')).toEqual([]);
  });

  it('is not outweighed by a synonym', () => {
    expect(open(page('x', 'Purges caches. Do not use to delete.')).names('delete')).toEqual([]);
  });
});

describe('the estimate', () => {
  it('is unsure on one shared word, even with no rival', () => {
    expect(open(SHOP).rank('book a table in the city for six on Friday')).toMatchObject([{ estimate: 'unsure' }]);
  });

  it('is unsure with no word in common, however near the meaning', () => {
    const ranking = open(SHOP).rank('snow storms, humidity, sunshine, clouds and thunder');
    expect(ranking).toMatchObject([{ skill: 'forecast-weather', estimate: 'unsure' }]);
  });

  it('is unsure between two skills that match alike', () => {
    const twin = page('trace-parcel', 'Track a parcel by its tracking number and show the delivery status.');
    const ranking = open({ ...SHOP, ...twin }).rank('delivery status of the parcel with this tracking number');
    expect(ranking.map(({ estimate }) => estimate)).toEqual(['unsure', 'unsure']);
  });

  it('is unlikely where the skill turns most of the question away', () => {
    const files = page('x', 'Tunes strings. Do not use for cracked zither soundboards.');
    expect(open(files).rank('cracked zither soundboard and strings')[0]?.estimate).toBe('unlikely');
  });

  it('does not rule out a skill for being written in another language', () => {
    const { rank } = open(page('x', 'Tunes a zither.'));
    expect(rank('怎么烤面包')).toMatchObject([{ skill: 'x', score: 0, estimate: 'unsure' }]);
    expect(rank('bake bread')).toEqual([]);
  });
});
