asyncapi: 3.0.0
info:
  title: Warren
  version: v1
  description: >-
    Every message is a structured CloudEvents 1.0 document whose type is its routing key; only
    order.process also comes in batches. A message may come twice, under the same id, and out of
    order. Payloads only ever gain fields, so ignore those that you do not know. The folder examples
    holds one of each.
defaultContentType: application/cloudevents+json

servers:
  local: {host: "127.0.0.1:5672", protocol: amqp, protocolVersion: 0.9.1}

channels:
  events:
    description: "Facts. Bind a queue of your own, for example with order.#; webhooks carry the same documents."
    address: "{type}"
    parameters:
      type: {description: The message's type.}
    bindings:
      amqp:
        is: routingKey
        exchange: {name: warren.events, type: topic, durable: true, autoDelete: false}
    messages:
      order.placed: {$ref: "#/components/messages/order.placed"}
      order.awaiting-payment: {$ref: "#/components/messages/order.awaiting-payment"}
      order.confirmed: {$ref: "#/components/messages/order.confirmed"}
      order.rejected: {$ref: "#/components/messages/order.rejected"}
      order.paid: {$ref: "#/components/messages/order.paid"}
      order.shipped: {$ref: "#/components/messages/order.shipped"}
      order.cancelled: {$ref: "#/components/messages/order.cancelled"}
      order.refund-due: {$ref: "#/components/messages/order.refund-due"}
      order.refunded: {$ref: "#/components/messages/order.refunded"}
      order.corrected: {$ref: "#/components/messages/order.corrected"}
      account.created: {$ref: "#/components/messages/account.created"}
      password.changed: {$ref: "#/components/messages/password.changed"}
      password.unconfirmed: {$ref: "#/components/messages/password.unconfirmed"}
      notification.failed: {$ref: "#/components/messages/notification.failed"}
  commands:
    description: "Work for one of Warren's own consumers. Of these, a shop sends order.place."
    address: "{type}"
    parameters:
      type: {description: The message's type.}
    bindings:
      amqp:
        is: routingKey
        exchange: {name: warren.commands, type: direct, durable: true, autoDelete: false}
    messages:
      order.place: {$ref: "#/components/messages/order.place"}
      order.process: {$ref: "#/components/messages/order.process"}
      mail.send: {$ref: "#/components/messages/mail.send"}
      mail.send-reset-link: {$ref: "#/components/messages/mail.send-reset-link"}
      mail.send-summary: {$ref: "#/components/messages/mail.send-summary"}
      password.forgot: {$ref: "#/components/messages/password.forgot"}
      heartbeat: {$ref: "#/components/messages/heartbeat"}
  live:
    description: "Passing activity. Best effort, and the record of nothing."
    address: "{type}"
    parameters:
      type: {description: The message's type.}
    bindings:
      amqp:
        is: routingKey
        exchange: {name: warren.live, type: fanout, durable: true, autoDelete: false}
    messages:
      activity: {$ref: "#/components/messages/activity"}

operations:
  publishEvents: {action: send, channel: {$ref: "#/channels/events"}}
  sendCommands: {action: send, channel: {$ref: "#/channels/commands"}}
  handleCommands: {action: receive, channel: {$ref: "#/channels/commands"}}
  reportActivity: {action: send, channel: {$ref: "#/channels/live"}}

components:
  messages:
    order.placed:
      summary: An order waits for its stock decision. It is new, was released, or is being tried again.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.placed}, data: {$ref: "#/components/schemas/OrderPlaced"}}
    order.awaiting-payment:
      summary: An upfront order's stock is reserved until its payBy.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.awaiting-payment}, data: {$ref: "#/components/schemas/OrderAwaitingPayment"}}
    order.confirmed:
      summary: An order may be shipped. Its stock is reserved and, if it is upfront, it is paid.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.confirmed}, data: {$ref: "#/components/schemas/OrderConfirmed"}}
    order.rejected:
      summary: An order cannot be filled, and holds no stock.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.rejected}, data: {$ref: "#/components/schemas/OrderRejected"}}
    order.paid:
      summary: The payments, less the refunds, have come to cover what is owed.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.paid}, data: {$ref: "#/components/schemas/OrderPaid"}}
    order.shipped:
      summary: One shipment has left. It is complete if nothing is left to ship.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.shipped}, data: {$ref: "#/components/schemas/OrderShipped"}}
    order.cancelled:
      summary: Nothing more will be shipped. The lines are what had not shipped.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.cancelled}, data: {$ref: "#/components/schemas/OrderCancelled"}}
    order.refund-due:
      summary: More is to be paid back than before. The amount is all that is due, not the increase.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.refund-due}, data: {$ref: "#/components/schemas/OrderRefundDue"}}
    order.refunded:
      summary: A refund was recorded. The amounts are the sums after it.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.refunded}, data: {$ref: "#/components/schemas/OrderRefunded"}}
    order.corrected:
      summary: An order's customer or shippingAddress has changed.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.corrected}, data: {$ref: "#/components/schemas/OrderCorrected"}}
    account.created:
      summary: The built-in store has a new account.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: account.created}, data: {$ref: "#/components/schemas/AccountCreated"}}
    password.changed:
      summary: The account store has taken a new password. End the account's sessions.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: password.changed}, data: {$ref: "#/components/schemas/PasswordChanged"}}
    password.unconfirmed:
      summary: Warren cannot tell whether the account store took a new password.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: password.unconfirmed}, data: {$ref: "#/components/schemas/PasswordUnconfirmed"}}
    notification.failed:
      summary: Warren has given up on a mail.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: notification.failed}, data: {$ref: "#/components/schemas/NotificationFailed"}}
    order.place:
      summary: >-
        Place an order. The id is the idempotency key, and an unknown field of the data is refused.
        With reply_to, the order or the problem document of POST /api/v1/orders comes back.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.place}, data: {$ref: "#/components/schemas/NewOrder"}}
    order.process:
      summary: Decide on the stock for an order that is PLACED.
      description: >-
        Up to ten may share a message, as a JSON array under the content type
        application/cloudevents-batch+json. Each is handled, retried and dead-lettered by itself.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: order.process}, data: {$ref: "#/components/schemas/ProcessOrder"}}
    mail.send:
      summary: Send a mail whose record exists and whose time has come.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: mail.send}, data: {$ref: "#/components/schemas/SendMail"}}
    mail.send-reset-link:
      summary: Mail a reset link, which is encrypted and bound to the other fields.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: mail.send-reset-link}, data: {$ref: "#/components/schemas/SendResetLink"}}
    mail.send-summary:
      summary: Mail the operator these figures, with those on mail and webhooks added.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: mail.send-summary}, data: {$ref: "#/components/schemas/SendSummary"}}
    password.forgot:
      summary: Someone has asked for a reset link.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: password.forgot}, data: {$ref: "#/components/schemas/ForgotPassword"}}
    heartbeat:
      summary: A service's message to itself. Its routing key is <service>.heartbeat.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: heartbeat}, data: {$ref: "#/components/schemas/Heartbeat"}}
    activity:
      summary: One instance's vital signs, and what it has handled and changed since its last report.
      payload:
        allOf: [{$ref: "#/components/schemas/CloudEvent"}]
        properties: {type: {const: activity}, data: {$ref: "#/components/schemas/Activity"}}

  schemas:
    CloudEvent:
      type: object
      required: [specversion, id, source, type, data]
      properties:
        specversion: {const: "1.0"}
        id: {type: string}
        source: {type: string}
        type: {type: string}
        time: {type: string, format: date-time}
        correlationid: {type: string}
        traceparent: {type: string}
        data: {type: object}
    Amount:
      type: string
      description: An exact decimal in major units.
      pattern: '^\d{1,14}(\.\d{1,4})?$'
    OrderDetails:
      type: object
      description: What the shop sent, with its corrections and the total that holds.
      required: [customer, currency, paymentTerms, lines, total]
      properties:
        reference: {type: string}
        customer: {$ref: "#/components/schemas/Customer"}
        currency: {type: string, pattern: "^[A-Z]{3}$"}
        paymentTerms: {type: string, enum: [invoice, upfront]}
        lines: {type: array, items: {$ref: "#/components/schemas/OrderLine"}}
        shippingAddress: {$ref: "#/components/schemas/Address"}
        shipping: {$ref: "#/components/schemas/Amount"}
        tax: {$ref: "#/components/schemas/Amount"}
        discount: {$ref: "#/components/schemas/Amount"}
        taxIncluded: {type: boolean}
        total: {$ref: "#/components/schemas/Amount"}
        payBy: {type: string, format: date-time}
        hold: {type: boolean}
        metadata: {type: object}
    NewOrder:
      type: object
      description: The body of POST /api/v1/orders.
      required: [customer, currency, paymentTerms, lines]
      properties:
        reference: {type: string}
        customer: {$ref: "#/components/schemas/Customer"}
        currency: {type: string, pattern: "^[A-Z]{3}$"}
        paymentTerms: {type: string, enum: [invoice, upfront]}
        lines: {type: array, items: {$ref: "#/components/schemas/OrderLine"}}
        shippingAddress: {$ref: "#/components/schemas/Address"}
        shipping: {$ref: "#/components/schemas/Amount"}
        tax: {$ref: "#/components/schemas/Amount"}
        discount: {$ref: "#/components/schemas/Amount"}
        taxIncluded: {type: boolean}
        total: {$ref: "#/components/schemas/Amount"}
        payBy: {type: string, format: date-time}
        hold: {type: boolean}
        metadata: {type: object}
    Customer:
      type: object
      required: [email]
      properties:
        email: {type: string}
        id: {type: string}
        name: {type: string}
        phone: {type: string}
        locale: {type: string}
    Address:
      type: object
      properties:
        name: {type: string}
        company: {type: string}
        line1: {type: string}
        line2: {type: string}
        city: {type: string}
        region: {type: string}
        postalCode: {type: string}
        country: {type: string}
    OrderLine:
      type: object
      required: [sku, quantity, unitPrice]
      properties:
        sku: {type: string}
        name: {type: string}
        quantity: {type: integer}
        unitPrice: {$ref: "#/components/schemas/Amount"}
    LineQuantity:
      type: object
      description: So many of one of the order's lines, which count from 1.
      required: [line, quantity]
      properties:
        line: {type: integer}
        quantity: {type: integer}
    Shipment:
      type: object
      required: [shipmentId, lines, recordedAt]
      properties:
        shipmentId: {type: string}
        carrier: {type: string}
        trackingNumber: {type: string}
        trackingUrl: {type: string}
        lines: {type: array, items: {$ref: "#/components/schemas/LineQuantity"}}
        recordedAt: {type: string, format: date-time}
    Reason:
      type: object
      description: The code is OUT_OF_STOCK, with the short SKUs, NOT_PAID or CANCELLED_BY_SHOP.
      required: [code, skus]
      properties:
        code: {type: string}
        skus: {type: array, items: {type: string}}
    OrderPlaced:
      type: object
      required: [orderId, version]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        reference: {type: string}
    OrderAwaitingPayment:
      type: object
      required: [orderId, version, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderConfirmed:
      type: object
      required: [orderId, version, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderRejected:
      type: object
      required: [orderId, version, reason, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        reason: {$ref: "#/components/schemas/Reason"}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderPaid:
      type: object
      required: [orderId, version, amountPaid, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        amountPaid: {$ref: "#/components/schemas/Amount"}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderShipped:
      type: object
      required: [orderId, version, shipment, complete, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        shipment: {$ref: "#/components/schemas/Shipment"}
        complete: {type: boolean}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderCancelled:
      type: object
      required: [orderId, version, reason, lines, refundDue, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        reason: {$ref: "#/components/schemas/Reason"}
        lines: {type: array, items: {$ref: "#/components/schemas/LineQuantity"}}
        refundDue: {$ref: "#/components/schemas/Amount"}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderRefundDue:
      type: object
      required: [orderId, version, refundDue, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        refundDue: {$ref: "#/components/schemas/Amount"}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderRefunded:
      type: object
      required: [orderId, version, amountRefunded, refundDue, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        amountRefunded: {$ref: "#/components/schemas/Amount"}
        refundDue: {$ref: "#/components/schemas/Amount"}
        order: {$ref: "#/components/schemas/OrderDetails"}
    OrderCorrected:
      type: object
      required: [orderId, version, order]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        order: {$ref: "#/components/schemas/OrderDetails"}
    AccountCreated:
      type: object
      required: [accountId, email]
      properties:
        accountId: {type: string, format: uuid}
        email: {type: string}
    PasswordChanged:
      type: object
      required: [changeId, accountId, email, at]
      properties:
        changeId: {type: string, format: uuid}
        accountId: {type: string}
        email: {type: string}
        at: {type: string, format: date-time}
    PasswordUnconfirmed:
      type: object
      required: [changeId, accountId, email, at]
      properties:
        changeId: {type: string, format: uuid}
        accountId: {type: string}
        email: {type: string}
        at: {type: string, format: date-time}
    NotificationFailed:
      type: object
      required: [notificationId, template]
      properties:
        notificationId: {type: string, format: uuid}
        orderId: {type: string, format: uuid}
        template: {type: string}
    ProcessOrder:
      type: object
      required: [orderId]
      properties:
        orderId: {type: string, format: uuid}
    SendMail:
      type: object
      required: [notificationId]
      properties:
        notificationId: {type: string, format: uuid}
    SendResetLink:
      type: object
      required: [linkId, to, expiresAt, sealedLink]
      properties:
        linkId: {type: string, format: uuid}
        to: {type: string}
        expiresAt: {type: string, format: date-time}
        sealedLink: {type: string}
    SendSummary:
      type: object
      required: [summaryId, to, from, until, placed, sales, undecided, refundsDue, shortSkus]
      properties:
        summaryId: {type: string, format: uuid}
        to: {type: string}
        from: {type: string, format: date-time}
        until: {type: string, format: date-time}
        placed: {type: object, additionalProperties: {type: integer}}
        sales: {type: object, additionalProperties: {type: string}}
        undecided: {type: integer}
        refundsDue: {type: integer}
        shortSkus: {type: integer}
    ForgotPassword:
      type: object
      required: [email]
      properties:
        email: {type: string}
        requestedAt: {type: string, format: date-time}
    Activity:
      type: object
      required: [service, handled]
      properties:
        service: {type: string}
        handled: {type: object, additionalProperties: {type: integer}}
        vitals: {$ref: "#/components/schemas/Vitals"}
        orders: {type: array, items: {$ref: "#/components/schemas/OrderNews"}}
    Vitals:
      type: object
      required: [instance, corePoolSize, maxPoolSize, threads, activeThreads, queuedTasks, outbox, queues,
        backlogAgeSeconds, deadLetters, heartbeatAgeSeconds, outages]
      properties:
        instance: {type: string}
        corePoolSize: {type: integer}
        maxPoolSize: {type: integer}
        threads: {type: integer}
        activeThreads: {type: integer}
        queuedTasks: {type: integer}
        outbox: {type: integer}
        backlogAgeSeconds: {type: integer}
        deadLetters: {type: integer}
        heartbeatAgeSeconds: {type: integer}
        queues: {type: object, additionalProperties: {type: integer}}
        outages: {type: object, additionalProperties: {type: string}}
    OrderNews:
      type: object
      required: [orderId, version, status, paymentStatus]
      properties:
        orderId: {type: string, format: uuid}
        version: {type: integer}
        status: {type: string}
        paymentStatus: {type: string}
        reference: {type: string}
    Heartbeat:
      type: object
      required: [service]
      properties:
        service: {type: string}
