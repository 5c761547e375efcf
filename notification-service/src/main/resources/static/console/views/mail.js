import { call, list, NOTIFICATIONS, query } from "../api.js";
import { ask, field, searchForm } from "../forms.js";
import { html, nothing } from "../page.js";
import {
  badge,
  button,
  empty,
  facts,
  heading,
  listing,
  orderLink,
  tabs,
  time,
  words,
} from "../parts.js";
import { isId } from "./orders.js";

const STATUSES = ["QUEUED", "SENT", "FAILED", "SUPPRESSED", "EXPIRED"];
const SUPPRESSIONS = "admin/suppressions";

const parts = (onLog) =>
  tabs("Mail", [
    ["Log", "#/mail", onLog],
    ["Suppression list", "#/mail/suppressions", !onLog],
  ]);

export function mail(filters) {
  const { status } = filters;
  const q = filters.q?.trim() ?? "";
  const by = isId(q) ? "orderId" : q.includes("@") ? "to" : "reference";
  const found = list(NOTIFICATIONS, "notifications", { status, [by]: q });
  const columns = [
    [
      "Mail",
      (each) =>
        html`${button(each.subject || each.template, () => open(each, found), "link")}<small>${each.to}</small>`,
    ],
    ["Status", (each) => badge(each.status)],
    ["Last reply", (each) => html`<code>${each.attempts.at(-1)?.reply}</code>`],
    ["Order", (each) => orderLink(each.orderId, each.reference)],
    ["Recorded", (each) => time(each.createdAt)],
  ];
  const none = empty(
    q || status ? "No mail matches" : "No mail yet",
    "Mail that waits behind an outage gets its record when its turn comes.",
  );
  return {
    render: () => html`${heading(
      "Mail",
      "Every mail, with the server's reply to each attempt.",
      button("Refresh", () => found.load()),
    )}
      ${parts(true)}${searchForm("mail", "Address, order reference or order id", STATUSES, filters)}
      <div class="card">${listing(found, "Mails", columns, none)}</div>`,
  };
}

function open(record, log) {
  const resendable = record.template !== "password-reset";
  const content = html`${facts([
    ["Status", badge(record.status)],
    ["To", record.to],
    ["Template", record.template],
    ["Id", html`<code>${record.id}</code>`],
    ["Due", (record.nextAttemptAt ?? record.sendAt) && time(record.nextAttemptAt ?? record.sendAt)],
  ])}
    <ol class="timeline">${record.attempts.map((attempt) => html`<li class=${attempt.accepted ? "" : "failed"}><code>${attempt.reply}</code><small>${time(attempt.at)}</small></li>`)}</ol>
    ${resendable ? field("Send a copy to", "to", { value: record.to, required: true }) : nothing}`;
  const action = async ({ to }) => {
    await call(NOTIFICATIONS, "POST", `notifications/${record.id}/resend`, { to });
    log.load();
    return `A copy is on its way to ${to}.`;
  };
  ask(
    record.subject || record.template,
    content,
    resendable ? { verb: "Send copy", action, cautious: true } : {},
  );
}

export function suppressions() {
  const found = list(NOTIFICATIONS, SUPPRESSIONS);
  const add = () =>
    ask(
      "Suppress an address",
      html`<p>It gets no mail at all, reset links included.</p>${field("Address", "email", { required: true })}${field("Note", "note")}`,
      {
        verb: "Suppress",
        action: (values) =>
          call(NOTIFICATIONS, "POST", SUPPRESSIONS, values).then(() => found.load()),
      },
    );
  const remove =
    ({ email }) =>
    () =>
      ask(`Mail ${email} again?`, html`<p>What it has missed is not sent by itself.</p>`, {
        verb: "Remove from the list",
        action: () =>
          call(NOTIFICATIONS, "DELETE", query(SUPPRESSIONS, { email })).then(() => found.load()),
      });
  const columns = [
    ["Address", (each) => each.email],
    ["Why", (each) => html`${words(each.cause)}<small>${each.note}</small>`],
    ["Since", (each) => time(each.createdAt)],
    ["Action", (each) => button("Remove", remove(each))],
  ];
  return {
    render:
      () => html`${heading("Mail", "These addresses get no mail.", button("Suppress an address", add))}${parts(false)}
      <div class="card">${listing(found, "Suppressed addresses", columns, empty("No address is suppressed", "Warren adds those that the mail server does not know."))}</div>`,
  };
}
