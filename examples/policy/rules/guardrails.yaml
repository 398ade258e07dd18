guardrail: large-refunds
when: { effects: [refund.send], above: { amount: 500 } }
then: review
approvers: { groups: [finance], count: 2, within: 24h }
---
guardrail: refunds-per-customer
description: Offer the customer a call from billing instead.
when: { effects: [refund.send] }
limit: { amount: { max: 1000, per: day } }
each: customer
then: deny
---
guardrail: no-leak
when: { tools: [mail], after: [{ tools: [browse] }] }
unless: { emails: ["*@ours.example"] }
then: review
