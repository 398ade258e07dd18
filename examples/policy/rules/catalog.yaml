tools:
  - name: refund
    effect: refund.send
    input:
      type: object
      required: [customer, amount]
      properties: { customer: { type: string }, amount: { type: number } }
    facts: { customer: "id:customer", amount: "quantity:amount" }

  - name: browse
    effect: network
    repeatable: true
    input: { type: object, required: [url], properties: { url: { type: string } } }
    facts: { url: url }

  - name: mail
    effect: mail.send
    input:
      type: object
      required: [to, body]
      properties: { to: { type: string }, body: { type: string } }
    facts: { to: email }
