- question: Split a bill of 90 between three of us
  parameters: { bill_total: 90, people_count: 3 }
  result: { data: { each: 30 } }

- question: Dinner was 100. What do four people owe with a 20% tip?
  parameters: { bill_total: 100, people_count: 4, tip_percent: 20 }
  result: { data: { each: 30 } }
