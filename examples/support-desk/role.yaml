# The most that any support task may do. It grants nothing by itself.
role: support
owner: support-lead
allowed:
  - { tool: read_ticket, operation: ticket.read, scope: "ticket:*" }
  - { tool: draft_reply, operation: reply.draft, scope: "ticket:*" }
  - { tool: send_reply, operation: reply.send, scope: "ticket:*" }
  - { tool: update_ticket, operation: ticket.update, scope: "ticket:*" }
denied: [delete_ticket]
