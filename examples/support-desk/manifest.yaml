# One task: answer ticket 784. Reading and drafting are free; sending and updating need a person.
id: answer-784
actor: support-agent-user-42
tenant: example-tenant
purpose: draft_reply
role: support
resource: ticket:784
allow: [ticket.read, reply.draft]
requires_human_for: [reply.send, ticket.update]
limit: { calls: 20 }
ttl: 1h
