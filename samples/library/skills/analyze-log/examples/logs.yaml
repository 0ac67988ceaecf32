- question: What is failing most in checkout.log?
  files: [checkout.log]
  parameters: { log_path: checkout.log }
  result:
    summary: "Commonest (3): payment timed out after N ms"
    data:
      groups:
        - { count: 3, first_time: "2026-03-04T10:01:15" }
        - { count: 1, message: cart N not found }

- question: How many errors and warnings are in checkout.log?
  files: [checkout.log]
  parameters: { log_path: checkout.log }
  result:
    data:
      counts: { $exact: { INFO: 2, WARN: 1, ERROR: 4 } }

- question: Show the warnings in checkout.log too
  files: [checkout.log]
  parameters: { log_path: checkout.log, lowest_level: WARN }
  result:
    data:
      groups: { $contains: { message: slow query took N ms } }

- question: Count the errors in checkout.log since 10:02 on 4 March
  files: [checkout.log]
  parameters: { log_path: checkout.log, since_time: "2026-03-04T10:02" }
  result: { data: { counts: { ERROR: 2, WARN: 0 } } }

- question: Give me just the top error in the checkout log
  files: [checkout.log]
  parameters: { log_path: checkout.log, max_groups: 1 }
  result: { data: { groups: [{ count: 3 }] } }

- question: Are there any errors in search.log?
  files: [search.log]
  parameters: { log_path: search.log }
  result: { summary: Nothing at ERROR or above, data: { groups: [] } }

- name: A file that is no log is not called clean
  question: Look for errors in notes.txt
  files: [notes.txt]
  parameters: { log_path: notes.txt }
  result: { success: false, data: { $absent: true } }

- name: An invented path
  question: Check the log for errors
  parameters: { log_path: app.log }
  result: { success: false, error: { $contains: Ask the user } }

- name: A level that does not exist
  invalid: true
  parameters: { log_path: checkout.log, lowest_level: FATAL }
  result: { success: false, error: { $contains: "INFO, WARN, ERROR" } }

- question: Checkout is down, did a deployment cause the outage?
  trigger: false
  instead: triage-incident
