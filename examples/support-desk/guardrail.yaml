# A ticket is a stranger's text. Once an agent has read one, it replies only to the customer's domain, whatever its task allows.
guardrail: replies-stay-with-customers
description: Reply only to the customer who wrote the ticket.
when: { effects: [reply.send], after: [{ effects: [ticket.read] }] }
unless: { emails: ["*@example.com"] }
then: deny
