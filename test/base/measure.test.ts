import { expect, test } from 'vitest';
import { countWords } from '../../server/src/base/measure';

test('words are counted in English and Chinese, without Markdown marks', () => {
  expect([countWords('## Two words -'), countWords('查询订单的物流状态')]).toEqual([2, 6]);
});
