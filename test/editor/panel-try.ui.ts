import assert from 'node:assert/strict';
import { panelOf } from './support/panel';
import { test } from './support/ui';

const LONG_ID = '12345678901234567891';
const files = {
  'skills/find_order/manifest.yaml': `name: find_order
version: 1.0.0
description: Finds an order by its number. Use when asked where an order is. Do not use for refunds.
parameters:
  order_id: { type: integer, required: true, description: "The order's number, from the user's message." }
  detail: { enum: [short, full], default: short, description: How much to say. }
`,
  'skills/find_order/entry.py': `def execute_skill(parameters, context):
    print("looking it up")
    context.step("query", {"rows": 1})
    return {"order_id": parameters["order_id"], "detail": parameters["detail"], "latency_ms": 3}
`,
};

test('a call tried in the panel is saved as an example that passes', async ({ openEditor }) => {
  const editor = await openEditor({ files });
  await editor.open('skills/find_order/manifest.yaml');
  const { page, button, field, tab, shows } = await panelOf(editor);
  await button('Try It and Save the Result').click();
  await field('Question').fill('Where is my order?');
  await field('order_id').fill('1.5');
  await shows('Type a whole number');
  assert.ok(await button('Run').isDisabled());
  await field('order_id').fill(LONG_ID);
  await field('detail').selectOption('full');

  // Hiding the view discards its page.
  await editor.command('View: Show Explorer');
  await editor.panel();
  await button('Edit as JSON').click();
  assert.equal(await field('Parameters as JSON').inputValue(), `{\n  "order_id": ${LONG_ID},\n  "detail": "full"\n}`);
  await button('Edit in the form').click();

  await field('order_id').press('Enter');
  await shows(LONG_ID, page.getByRole('group', { name: 'Result' }));
  await shows(/Tokens: about \d+/);
  await button('Log').click();
  await shows('looking it up');
  await button('Trace (1)').click();
  await shows('{"rows":1}');
  await editor.screenshotThemes('panel-try', '.part.sidebar');

  await button('Save as Example').click();
  await shows('Saved. The example passed');
  assert.doesNotMatch(editor.read('skills/find_order/examples/examples.yaml'), /latency_ms/);
  await tab('Examples');
  await shows(`order_id: ${LONG_ID}, detail: "full"`);
  await button('Run All').click();
  await shows('Passed: 1');
});
