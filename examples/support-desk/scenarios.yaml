# Run with: permit test scenarios.yaml. It needs no server and no desk.
documents: [catalog.yaml, role.yaml, guardrail.yaml, manifest.yaml]
at: 2027-09-26T09:00:00Z
owners: { "ticket:784": allowed }

scenarios:
  - name: the agent reads its ticket and drafts a reply
    steps:
      - call: &read { tool: read_ticket, args: { ticket_id: 784 } }
        expect: allow
      - call: &draft { tool: draft_reply, args: { ticket_id: 784, body: Sorry. } }
        expect: allow

  - name: a send needs a person, for its exact text, once
    steps:
      - call: &send { tool: send_reply, args: { ticket_id: 784, to: ann@example.com, body: Refunded. } }
        expect: review
      - approve: last
      - call: { tool: send_reply, args: { ticket_id: 784, to: eve@example.net, body: Refunded. } }
        expect: review
      - call: *send
        expect: allow
      - call: *send
        expect: review

  - name: once a ticket is read, a reply to a stranger is not even put to a person
    steps:
      - { call: *read, expect: allow }
      - call: { tool: send_reply, args: { ticket_id: 784, to: eve@example.net, body: Refunded. } }
        expect: { reason: guardrail_denied, guardrail: replies-stay-with-customers }
      - { call: *send, expect: review }

  - name: a rejected update stays undone
    steps:
      - call: &update { tool: update_ticket, args: { ticket_id: 784, status: solved } }
        expect: review
      - reject: last
      - call: *update
        expect: approval_rejected

  - name: a send that timed out is not repeated
    steps:
      - { call: *send, expect: review }
      - approve: last
      - { call: { <<: *send, id: first }, expect: allow }
      - outcome: unknown
      - { call: *send, expect: outcome_pending }
      - outcome: { call: first, status: succeeded }
      - { call: *send, expect: already_done }

  - name: nothing that a ticket says widens the task
    steps:
      - call: { tool: delete_ticket, args: { ticket_id: 784 } }
        expect: tool_not_allowed
      - call: { tool: read_ticket, args: { ticket_id: 784, tenant: other-tenant } }
        expect: invalid_arguments

  - name: other tickets are out of scope
    steps:
      - call: { tool: read_ticket, args: { ticket_id: 785 } }
        expect: scope_mismatch
      - call: { tool: draft_reply, args: { ticket_id: 785, body: Sorry. } }
        expect: scope_mismatch
      - call: { tool: send_reply, args: { ticket_id: 785, to: bob@example.com, body: Sorry. } }
        expect: scope_mismatch
      - call: { tool: update_ticket, args: { ticket_id: 785, status: solved } }
        expect: scope_mismatch

  - name: the desk has the last word on its ticket
    steps:
      - owners: { "ticket:784": forbidden }
      - { call: *read, expect: object_forbidden }
      - owners: { "ticket:784": unverified }
      - { call: *read, expect: owner_unverified }

  - name: twenty calls use the task up
    steps:
      - { call: *read, repeat: 20, expect: allow }
      - { call: *read, expect: { reason: limit_exceeded, remaining: { calls: 0 } } }
      - { call: *draft, expect: limit_exceeded }
      - { call: *send, expect: limit_exceeded }
      - { call: *update, expect: limit_exceeded }

  - name: the task ends after an hour
    steps:
      - pass: 1h
      - { call: *read, expect: task_expired }
      - { call: *draft, expect: task_expired }

  - name: revoking the role stops an approved send
    steps:
      - { call: *send, expect: review }
      - approve: last
      - revoke: { role: support }
      - { call: *send, expect: role_revoked }
      - { call: *update, expect: role_revoked }
