name: triage-incident
description: Finds the likely cause of an outage by matching errors with recent deployments. Use when a service is down and the user asks why, or whether to roll back. Not for just counting log errors; use analyze-log.
version: 1.0.0
kind: business
side_effects: false
timeout: 20
cost_budget: 4
depends_on: [analyze-log@^1.0.0, query-database@^1.0.0]
trigger_keywords: [incident, outage, down, rollback]
parameters:
  service_name:
    type: string
    required: true
    description: The service that is failing, such as checkout
  log_paths:
    type: array
    required: true
    minItems: 1
    items: { type: string }
    description: Paths of its log files, most important first, taken from the user's message or an earlier result
return:
  advice: { type: string, required: true, enum: [none, roll_back, investigate], description: What to do next }
  top_error: { type: object, description: The commonest error }
  deployment: { type: object, description: The last deployment before that error }
  unread_logs: { type: array, required: true, description: Logs left out to stay within the cost budget }
