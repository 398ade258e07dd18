tools:
  - name: refund
    effect: refund.send
    input:
      type: object
      required: [order, amount]
      properties:
        order: { type: string }
        amount: { type: number }
    facts: { order: "id:order", amount: "quantity:amount" }
