// Small skills for the editor tests.

const manifest = (name: string, description: string, more = '') => `name: ${name}
version: 1.0.0
description: ${description}
parameters:
  type: object
  properties:
    amount: { type: number, description: 'The amount, such as 4.' }
  required: [amount]
${more}`;

export const DOUBLE = {
  'skills/double_amount/manifest.yaml': manifest(
    'double_amount',
    'Doubles a number. Use when asked for twice an amount. Do not use for halving.',
  ),
  'skills/double_amount/entry.py': `def execute_skill(parameters, context):
    doubled = parameters["amount"] * 2
    return {"doubled": doubled}
`,
  'skills/double_amount/examples/examples.yaml': `- question: What is twice 4?
  parameters: { amount: 4 }
  result: { doubled: 8 }
- question: Double 5 for me
  parameters: { amount: 5 }
  result: { doubled: 11 } # wrong on purpose
- question: Book a table for tonight
  trigger: false
`,
};

/** A skill with one example, which sends `amount: 4` and expects `{ halved: 2 }`. */
export function halve(entry: string, code: string, moreFields = '') {
  return {
    'skills/halve_amount/manifest.yaml': manifest(
      'halve_amount',
      'Halves a number. Use when asked for half of an amount. Do not use for doubling.',
      moreFields,
    ),
    [`skills/halve_amount/${entry}`]: code,
    'skills/halve_amount/examples/examples.yaml': `- question: What is half of 4?
  parameters: { amount: 4 }
  result: { halved: 2 }
`,
  };
}

export const HALVE_IN_PYTHON = `def execute_skill(parameters, context):
    halved = parameters["amount"] / 2
    return {"halved": halved}
`;
