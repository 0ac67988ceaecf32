import type { Location } from '../../server/src/base/source';
import { memoryWorkspace, ROOT, type Files } from '../support/library';

export const LIBRARY: Files = {
  'skills/refund_order/manifest.yaml': `name: refund_order
description: Refunds an order. For its status use find_order instead.
version: 1.0.0
entry: scripts/refund.py:refund
depends_on: ["find_order@^1"] # find_order is a tool
parameters:
  type: object
  required: [order_id]
  properties:
    order_id: { type: string, description: The <b>order</b>. }
    reason: { enum: [late, not as described] }
    address:
      type: object
      properties:
        city: { type: string }
return:
  amount: { type: number }
`,
  'skills/refund_order/SKILL.md': `---
name: refund_order
description: Refunds an order.
---

# Refunds

See [the policy](docs/the%20policy.md#terms), [the look-up](../find_order/SKILL.md) and \`find_order\`, not find_order.py.
`,
  'skills/refund_order/docs/the policy.md': '# Terms\n',
  'skills/refund_order/scripts/refund.py': `def refund(context):
    return context["skills"]["find_order"]() or context.skills.find_order() or "find_order"
`,
  'skills/refund_order/examples/a.yaml': `- question: Refund order_id A1 😀
  files: [orders.csv]
  parameters:
    order_id: A1 # the order_id
    address: { city: Oslo }
  stubs:
    find_order: 1
  result:
    order_id: { $regex: A }

- question: Where is it?
  trigger: false
  instead: find_order
`,
  'skills/refund_order/examples/b.jsonl': '{"question": "b", "parameters": {"order_id": "find_order"}}\n',
  'skills/refund_order/examples/orders.csv': 'id\n',
  'skills/find_order/manifest.yaml': `name: find_order\r
description: Finds an order.\r
version: 1.2.0\r
parameters:\r
  - name: order_id\r
    type: string\r
`,
  'skills/find_order/SKILL.md': '---\nname: "find_order"\n---\n# find_order\n',
  'registry.json': '{"skills": [{"name": "find_order", "path": "skills/find_order", "version": "1.2.0"}]}',
  'skillwright.yaml': 'versions:\n  find_order: 1.2.0\n',
};

/** The library with one file replaced by a text in which `‸` marks the cursor. */
export function typing(file: string, marked: string) {
  const workspace = memoryWorkspace({ ...LIBRARY, [file]: marked.replace('‸', '') });
  return [workspace, `${ROOT}/${file}`, marked.indexOf('‸')] as const;
}

/** The library as it is, with the cursor at the `‸` of an excerpt. */
export function at(file: string, excerpt: string, files = LIBRARY) {
  const start = files[file]!.indexOf(excerpt.replace('‸', ''));
  if (start === -1) throw new Error(`${file} has no ${excerpt}`);
  return [memoryWorkspace(files), `${ROOT}/${file}`, start + excerpt.indexOf('‸')] as const;
}

export function shown({ path, start, end }: Location) {
  const file = path.slice(ROOT.length + 1);
  const text = LIBRARY[file]!;
  return `${file}:${text.slice(0, start).split('\n').length} ${text.slice(start, end)}`;
}
