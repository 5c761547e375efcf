import { call, ORDERS } from "../api.js";
import { ask, choice, field } from "../forms.js";
import { html } from "../page.js";
import { button } from "../parts.js";

export const testOrderButton = () => button("Place a test order", open, "primary");

function open() {
  const form = html`<p>It is a real order: it reserves stock, mails this address and calls your webhooks.</p>
    ${field("Customer's email", "email", { type: "email", required: true, hint: "An address of your own" })}
    ${field("Customer's name", "name", { value: "Test customer" })}
    <div class="row">${field("SKU", "sku", { value: "TEST", required: true })}${field("Quantity", "quantity", { type: "number", value: 1, required: true })}</div>
    <div class="row">${field("Unit price", "unitPrice", { value: "9.90", required: true })}${field("Currency", "currency", { value: "EUR", required: true })}</div>
    ${choice("Payment", "paymentTerms", [
      ["invoice", "By invoice"],
      ["upfront", "Upfront"],
    ])}`;
  ask("Place a test order", form, { verb: "Place order", action: place });
}

async function place({ email, name, sku, quantity, unitPrice, currency, paymentTerms }) {
  const order = await call(ORDERS, "POST", "orders", {
    reference: `TEST-${Date.now().toString(36).toUpperCase()}`,
    customer: { email, name },
    currency,
    paymentTerms,
    lines: [{ sku, quantity, unitPrice }],
  });
  location.hash = `#/orders/${order.id}`;
}
