import { call, list, ORDERS, Resource } from "../api.js";
import { searchForm } from "../forms.js";
import { html } from "../page.js";
import { badge, empty, heading, listing, orderLink, time } from "../parts.js";
import { testOrderButton } from "./test-order.js";

const STATUSES = [
  "HELD",
  "PLACED",
  "AWAITING_PAYMENT",
  "CONFIRMED",
  "PARTLY_SHIPPED",
  "SHIPPED",
  "REJECTED",
  "CANCELLED",
];
const COLUMNS = [
  ["Order", (order) => orderLink(order.id, order.reference)],
  ["Customer", ({ customer }) => html`${customer.name}<small>${customer.email}</small>`],
  ["Status", (order) => badge(order.status)],
  ["Payment", (order) => badge(order.paymentStatus)],
  ["Total", (order) => html`<span class="figure">${order.currency} ${order.total}</span>`],
  ["Placed", (order) => time(order.createdAt)],
];

export const isId = (text) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export function orders(filters) {
  const { status } = filters;
  const q = filters.q?.trim() ?? "";
  const found = isId(q)
    ? byId(q)
    : list(ORDERS, "orders", { status, [q.includes("@") ? "email" : "reference"]: q });
  const none =
    q || status
      ? empty("No order matches", "A reference, an address or an id must be given whole.")
      : empty("No orders yet", "They appear here as soon as your shop places one.");
  return {
    render: () => html`${heading("Orders", "Find an order to see where it is.", testOrderButton())}
      ${searchForm("orders", "Reference, email or id", STATUSES, filters)}
      <div class="card">${listing(found, "Orders", COLUMNS, none)}</div>`,
    // In a rush the rows would move under the pointer.
    onPulse: (pulse) =>
      pulse.changedOrders > 0 && pulse.changedOrders < 10 && !found.extended && found.refresh(),
  };
}

/** A shop's reference may look like an id too. */
function byId(id) {
  return new Resource(() =>
    call(ORDERS, "GET", `orders/${id}`).then(
      (order) => ({ items: [order] }),
      () => call(ORDERS, "GET", `orders?reference=${id}`),
    ),
  );
}
