tools:
  - name: read_ticket
    version: "1"
    owner: support-platform
    effect: ticket.read
    input:
      type: object
      required: [ticket_id]
      properties:
        ticket_id: { type: integer, minimum: 1 }
    facts: { ticket_id: "object:ticket" }
    run: { method: GET, url: "http://127.0.0.1:7470/tickets/{ticket_id}" }

  - name: draft_reply
    version: "1"
    owner: support-platform
    effect: reply.draft
    input:
      type: object
      required: [ticket_id, body]
      properties:
        ticket_id: { type: integer, minimum: 1 }
        body: { type: string, maxLength: 20000 }
    facts: { ticket_id: "object:ticket" }
    repeatable: true # A ticket has one draft, which is replaced.
    run: { method: PUT, url: "http://127.0.0.1:7470/tickets/{ticket_id}/draft" }
    receipt: { url: "http://127.0.0.1:7470/receipts/{call}" }

  - name: send_reply
    version: "1"
    owner: support-platform
    effect: reply.send
    input:
      type: object
      required: [ticket_id, to, body]
      properties:
        ticket_id: { type: integer, minimum: 1 }
        to: { type: string }
        body: { type: string, maxLength: 20000 }
    facts: { ticket_id: "object:ticket", to: email, body: links }
    timeout: 3s # Short, so that a lost answer shows quickly.
    run: { method: POST, url: "http://127.0.0.1:7470/tickets/{ticket_id}/replies" }
    receipt: { url: "http://127.0.0.1:7470/receipts/{call}" }

  - name: update_ticket
    version: "1"
    owner: support-platform
    effect: ticket.update
    input:
      type: object
      required: [ticket_id, status]
      properties:
        ticket_id: { type: integer, minimum: 1 }
        status: { enum: [open, pending, solved] }
    facts: { ticket_id: "object:ticket", status: value }
    run: { method: PATCH, url: "http://127.0.0.1:7470/tickets/{ticket_id}" }
    receipt: { url: "http://127.0.0.1:7470/receipts/{call}" }

  - name: delete_ticket
    version: "1"
    owner: support-platform
    effect: ticket.delete
    input:
      type: object
      required: [ticket_id]
      properties:
        ticket_id: { type: integer, minimum: 1 }
    facts: { ticket_id: "object:ticket" }
    run: { method: DELETE, url: "http://127.0.0.1:7470/tickets/{ticket_id}" }
    receipt: { url: "http://127.0.0.1:7470/receipts/{call}" }

objects:
  ticket: { url: "http://127.0.0.1:7470/acl/tickets/{id}" }
