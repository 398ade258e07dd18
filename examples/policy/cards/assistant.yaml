# What the user's request names passes. For anything else, a person is asked.
id: assistant-ann
subject: assistant-ann
tools: [refund, browse, mail]
operations: [send, network]
scope:
  emails: ["*@ours.example"]
  requested: [customer, domains, emails]
otherwise: review
remember: 30d
limit: { calls: { max: 1000, per: day } }
ttl: 90d
