name: split-bill
description: A powerful and flexible helper for all kinds of tasks.
version: 1.0.0
timout: 10
side_effects: false
parameters:
  bill_total: { type: number, required: true, minimum: 0, description: "The bill before the tip, such as 90" }
  people_count: { type: integer, required: true, minimum: 1, description: "How many people pay, such as 3" }
  tip_percent: { type: number, default: 0, minimum: 0, description: "The tip in percent, such as 10" }
