# A card: what one agent may do, for an hour.
{
  id: refunds,
  subject: support-agent,
  tools: [refund],
  operations: [refund.send],
  scope: { resources: ["order:*"] },
  limit: { calls: 50 },
  ttl: 1h,
}
---
# A guardrail: what holds for every agent, whatever its cards say.
guardrail: large-refunds
when: { effects: [refund.send], above: { amount: 500 } }
then: review
approvers: { groups: [finance] }
