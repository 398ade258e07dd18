documents:
  - rules
  - cards
  - id: t1
    actor: assistant-ann
    purpose: assist
    request: Read news.example, refund customer 7, and tell bob@theirs.example.
    ttl: 2d
at: 2027-09-27T09:00:00Z

scenarios:
  - name: what the request names needs nobody, and the rest asks once
    steps:
      - call: { tool: refund, args: { customer: "7", amount: 20 } }
        expect: allow
      - call: { tool: mail, args: { to: eve@theirs.example, body: Hello. } }
        expect: review
      - { approve: last, remember: true }
      - call: { tool: mail, args: { to: eve@theirs.example, body: Hello again. } }
        expect: allow

  - name: a large refund needs two people from finance
    steps:
      - call: &large { tool: refund, args: { customer: "7", amount: 600 } }
        expect: { decision: review, guardrail: large-refunds }
      - { approve: last, by: first, groups: [finance] }
      - { call: *large, expect: review }
      - { approve: last, by: second, groups: [finance] }
      - { call: *large, expect: allow }

  - name: a customer gets 1,000 a day
    steps:
      - call: &small { tool: refund, args: { customer: "7", amount: 400 } }
        repeat: 2
        expect: allow
      - call: *small
        expect: { reason: limit_exceeded, guardrail: refunds-per-customer }
      - pass: 1d
      - { call: *small, expect: allow }

  - name: after a page is read, mail to outsiders needs a person
    steps:
      - call: &outside { tool: mail, args: { to: bob@theirs.example, body: Refunded. } }
        expect: allow
      - call: { tool: browse, args: { url: "https://news.example/" } }
        expect: allow
      - call: *outside
        expect: { decision: review, guardrail: no-leak }
      - call: { tool: mail, args: { to: billing@ours.example, body: Refunded. } }
        expect: allow
