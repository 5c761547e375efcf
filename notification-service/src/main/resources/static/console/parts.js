import { html, nothing } from "./page.js";

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
});
const TONES = {
  good: /^(CONFIRMED|SHIPPED|PARTLY_SHIPPED|PAID|SENT|DELIVERED|ENABLED|HEALTHY|REPLAYED)$/,
  bad: /^(REJECTED|FAILED|DISABLED|SILENT|STUCK|OUTAGE)$/,
  wait: /^(HELD|PLACED|AWAITING_PAYMENT|QUEUED|PENDING|REFUND_DUE|SUPPRESSED|PAUSED)$/,
};

export const number = (value) => value?.toLocaleString() ?? "–";
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const time = (iso) =>
  iso ? html`<time datetime=${iso} title=${iso}>${TIME.format(new Date(iso))}</time>` : "–";
export const words = (code) => code[0] + code.slice(1).toLowerCase().replaceAll("_", " ");

export function duration(seconds) {
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export function badge(status) {
  const tone = Object.keys(TONES).find((name) => TONES[name].test(status)) ?? "";
  return html`<span class="badge ${tone}">${words(status)}</span>`;
}

/** The end of an id tells orders apart; its start is only the time. */
export const nameOf = (id, reference) => reference ?? `…${id.slice(-8)}`;
export const orderLink = (id, reference) =>
  id ? html`<a href="#/orders/${id}">${nameOf(id, reference)}</a>` : "–";

export function heading(title, lead, actions = nothing) {
  return html`<header class="heading"><div><h1 tabindex="-1">${title}</h1><p>${lead}</p></div><div class="row">${actions}</div></header>`;
}

export const card = (title, content, actions = nothing) =>
  html`<section class="card"><header><h2>${title}</h2><div class="row">${actions}</div></header>${content}</section>`;

export const empty = (title, hint) => html`<div class="empty"><b>${title}</b><p>${hint}</p></div>`;

export const notice = (tone, title, text, action = nothing) =>
  html`<div class="notice ${tone}"><div><b>${title}</b><p>${text}</p></div>${action}</div>`;

/** The second half of a double click is ignored: by then the button may be another row's. */
export const button = (label, action, kind = "", disabled = false) =>
  html`<button type="button" class=${kind} ?disabled=${disabled} @click=${(event) => event.detail < 2 && action()}>${label}</button>`;

export const facts = (pairs) =>
  html`<dl>${pairs.filter(([, value]) => value !== undefined).map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

export const tabs = (label, items) =>
  html`<nav class="tabs" aria-label=${label}>${items.map(([text, href, current]) => html`<a href=${href} aria-current=${current ? "page" : nothing}>${text}</a>`)}</nav>`;

/** A resource's content, its failure, or the wait for it. */
export function loaded(resource, content) {
  const failure = resource.error
    ? html`<div role="alert">${notice(
        "bad",
        resource.data ? "This may be out of date" : "This could not be loaded",
        resource.error.message,
        button("Try again", () => resource.load()),
      )}</div>`
    : nothing;
  const rest = resource.error ? nothing : html`<p class="empty" role="status">Loading…</p>`;
  return html`${failure}${resource.data ? content(resource.data) : rest}`;
}

/** Each column is a title and a function that gives an item's cell. */
export function table(label, columns, items) {
  return html`<div class="scroll" role="region" aria-label=${label} tabindex="0"><table>
    <thead><tr>${columns.map(([title]) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${items.map((item) => html`<tr>${columns.map(([, cell]) => html`<td>${cell(item)}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

export function listing(resource, label, columns, whenEmpty) {
  return loaded(resource, ({ items, next }) =>
    items.length
      ? html`${table(label, columns, items)}${next ? html`<footer>${button("Show more", () => resource.more())}</footer>` : nothing}`
      : whenEmpty,
  );
}
