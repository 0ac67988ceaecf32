name: analyze-log
description: Counts the lines of one log file by level and groups its repeated errors. Use when the user asks what is failing in a log, or how often. Not for finding the cause of an outage; use triage-incident.
version: 1.0.0
kind: tool
side_effects: false
trigger_keywords: [log, errors, warnings]
parameters:
  log_path:
    type: string
    required: true
    description: Path of the log file, taken from the user's message or an earlier result
  lowest_level:
    type: string
    enum: [INFO, WARN, ERROR]
    default: ERROR
    description: The least severe level whose messages are grouped
  since_time:
    type: string
    pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d
    description: Skip lines before this time, such as 2026-03-04T10:00
  max_groups:
    type: integer
    minimum: 1
    maximum: 20
    default: 5
    description: How many of the commonest messages to return, such as 3
return:
  counts: { type: object, required: true, description: Lines at each level }
  groups: { type: array, required: true, description: "The commonest messages, each with its count and first time" }
