id: refunds
subject: refund-agent
tools: [refund]
operations: [send]
scope: { resources: ["order:*"] }
limit: { amount: 100 }
ttl: 1h
