- question: Checkout is down. Should we roll back?
  files: [checkout.log]
  parameters: { service_name: checkout, log_paths: [checkout.log] }
  result:
    summary: Errors began 3 minutes after version 4.2.0
    data: { advice: roll_back, deployment: { version: 4.2.0 } }

- name: An old deployment is no suspect
  question: Why is the search service having an outage?
  files: [search.log, checkout.log]
  parameters: { service_name: search, log_paths: [search.log, checkout.log] }
  result: { data: { advice: investigate, deployment: { version: 2.7.3 } } }

- name: A service that was never deployed
  question: Find the cause of the billing incident
  files: [checkout.log]
  parameters: { service_name: billing, log_paths: [checkout.log] }
  result: { data: { advice: investigate, deployment: { $absent: true } } }

- name: No errors, so no query
  question: Is search down?
  files: [search.log]
  parameters: { service_name: search, log_paths: [search.log] }
  result: { data: { $exact: { advice: none, unread_logs: [] } } }

- name: Past the budget it returns what it has
  question: Triage the checkout outage from all five logs
  parameters: { service_name: checkout, log_paths: [a.log, b.log, c.log, d.log, e.log] }
  stubs:
    analyze-log: { success: true, data: { groups: [] } }
  result: { success: true, data: { unread_logs: [d.log, e.log] } }

- name: Thirty minutes is still recent
  question: Did the release cause the checkout incident?
  files: [checkout.log]
  parameters: { service_name: checkout, log_paths: [checkout.log] }
  stubs:
    query-database:
      success: true
      data: { rows: [{ version: 5.0.0, deployed_at: "2026-03-04T09:31:15" }] }
  result: { data: { advice: roll_back } }

- name: A missing log is reported
  question: The checkout service is down, find out why
  parameters: { service_name: checkout, log_paths: [gone.log] }
  result: { success: false, error: { $contains: gone.log } }

- question: How many warnings are in yesterday's log file?
  trigger: false
  instead: analyze-log
