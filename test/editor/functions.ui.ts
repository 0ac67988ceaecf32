import assert from 'node:assert/strict';
import { panelOf } from './support/panel';
import { test } from './support/ui';

const files = {
  'registry.py': `class SkillRegistry:
    def register(self, **fields):
        return lambda function: None

registry = SkillRegistry()
`,
  'orders.py': `from typing import Literal, Optional
from registry import registry


@registry.register(name="report", description="A powerful, efficient tool for all your needs.")
def report():
    return {"orders": 3}


@registry.register(
    name="find_order",
    description="Finds an order. Use when asked where a parcel is. Do not use for refunds.",
)
def find_order(order_id: int, detail: Literal["short", "full"] = "short", note: Optional[str] = None):
    """
    Args:
        order_id: The number on the receipt, such as 1042.
        detail: How much to say.
        note: A remark for the log.
    """
    return {"order_id": order_id, "status": "shipped"}
`,
};

test('a registered function is underlined, tried, saved as an example and run', async ({ openEditor }) => {
  const editor = await openEditor({ files });
  await editor.open('orders.py', 6);
  await editor.page.locator('.monaco-editor .squiggly-warning').first().waitFor();
  const { page, button, field, shows } = await panelOf(editor);
  await shows('report');

  await editor.page.locator('.view-line', { hasText: 'shipped' }).click();
  await shows('find_order');
  await button('Try It and Save the Result').click();
  await field('Question').fill('Where is my parcel?');
  await field('note').fill('by phone');
  await field('order_id').fill('1042');
  await field('order_id').press('Enter');
  await shows('shipped', page.getByRole('group', { name: 'Result' }));
  await editor.command('Problems: Focus on Problems View');
  await editor.screenshot('registered-function');
  await button('Save as Example').click();
  await shows('Saved. The example passed');
  assert.match(editor.read('examples/find_order.yaml'), /order_id: 1042/);

  await editor.page.locator('.activitybar .action-item:has(.codicon-test-view-icon)').click();
  await editor.command('Test: Run All Tests');
  await editor.page.locator('.test-explorer .monaco-list-row[aria-label*="(Passed)"]').first().waitFor();
  await editor.screenshot('registered-function-tests');
});
