import { call, ORDERS, Resource } from "../api.js";
import { acting } from "../forms.js";
import { html, nothing } from "../page.js";
import {
  badge,
  button,
  card,
  facts,
  heading,
  loaded,
  nameOf,
  notice,
  table,
  time,
  words,
} from "../parts.js";

const FAULTS = /^(BROKER|MESSAGE|SERVICE|DEAD|MAIL_SERVER|WEBHOOK_FAILED)/;
const LINES = [
  ["Item", (line) => html`${line.name ?? line.sku}<small>${line.name && line.sku}</small>`],
  ["Quantity", (line) => line.quantity],
  ["Price", (line) => line.unitPrice],
];

export function order(id) {
  const details = new Resource(() => call(ORDERS, "GET", `orders/${id}`));
  const timeline = new Resource(() => call(ORDERS, "GET", `orders/${id}/timeline`));

  const process = acting(async () => {
    await call(ORDERS, "POST", `order/process/${id}`);
    return "The order goes to its stock decision.";
  });

  function actions({ status } = {}) {
    const label = { HELD: "Release", REJECTED: "Try again" }[status];
    return html`<a href="#/mail?q=${id}">Its mails</a>${label ? button(label, process, "primary") : nothing}`;
  }

  return {
    render:
      () => html`${heading(`Order ${nameOf(id, details.data?.reference)}`, id, actions(details.data))}
      ${loaded(
        details,
        (
          found,
        ) => html`<div aria-live="polite">${timeline.data ? verdict(timeline.data, id) : nothing}</div>
          <div class="split">
            ${card("Timeline", loaded(timeline, entries))}
            <div>${card("Details", summary(found))}${card("Lines", table("Lines", LINES, found.lines))}</div>
          </div>`,
      )}`,
    onTick() {
      if (!document.hidden) {
        timeline.refresh();
        details.refresh();
      }
    },
  };
}

function verdict({ blockedBy, missing }, id) {
  const gaps = missing.map((gap) =>
    notice("wait", `This timeline lacks the part of ${gap.service}`, gap.cause),
  );
  if (!blockedBy) {
    return notice(
      "good",
      "Nothing holds this order up",
      "Warren has no work left that is stuck or late.",
    );
  }
  const link = {
    DEAD_LETTERED: html`<a href="#/dead-letters/${blockedBy.cause.includes("order.process") ? ORDERS : "notification-service"}?orderId=${id}">Open dead letters</a>`,
    ADDRESS_SUPPRESSED: html`<a href="#/mail/suppressions">Open the list</a>`,
    WEBHOOK_RETRYING: html`<a href="#/webhooks">Open webhooks</a>`,
    WEBHOOK_FAILED: html`<a href="#/webhooks">Open webhooks</a>`,
  }[blockedBy.code];
  const text = html`${blockedBy.cause}<span class="fix"><b>Fix:</b> ${blockedBy.fix}</span>`;
  return html`${notice(FAULTS.test(blockedBy.code) ? "bad" : "wait", words(blockedBy.code), text, link)}${gaps}`;
}

function entries(timeline) {
  const failed = (entry) => / failed: | not sent: |^Rejected|^Failed/.test(entry.what);
  return html`<ol class="timeline">
    ${timeline.entries.map((entry) => html`<li class=${failed(entry) ? "failed" : ""}>${entry.what}<small>${time(entry.at)} · ${entry.service}</small></li>`)}
  </ol>`;
}

function summary(order) {
  const money = (amount) => (Number(amount) ? `${order.currency} ${amount}` : undefined);
  return facts([
    ["Status", badge(order.status)],
    ["Payment", html`${badge(order.paymentStatus)} ${order.paymentTerms}`],
    ["Total", `${order.currency} ${order.total}`],
    ["Paid", money(order.amountPaid)],
    ["Refunded", money(order.amountRefunded)],
    ["Refund due", money(order.refundDue)],
    ["Customer", order.customer.name],
    ["Email", order.customer.email],
    ["Address", order.shippingAddress && Object.values(order.shippingAddress).join(", ")],
  ]);
}
