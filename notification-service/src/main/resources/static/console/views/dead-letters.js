import { call, list, NOTIFICATIONS, query, SERVICES } from "../api.js";
import { ask, field, tell } from "../forms.js";
import { figure, live } from "../live.js";
import { draw, html, nothing } from "../page.js";
import {
  badge,
  button,
  card,
  count,
  empty,
  facts,
  heading,
  listing,
  notice,
  number,
  orderLink,
  tabs,
  time,
} from "../parts.js";

const PATH = "admin/dead-letters";
const MOST_AT_ONCE = 10000;
const AUDIT = [
  ["When", (entry) => time(entry.at)],
  ["What", (entry) => badge(entry.action)],
  ["Message", (entry) => html`${entry.type ?? "Unreadable"}<small>${entry.cause}</small>`],
  ["By", (entry) => html`${entry.actor}<small>${entry.note}</small>`],
];

const depthOf = (service) => figure(live.pulses.at(-1), service, (each) => each.deadLetters);

const ordersOf = ({ orderId, orderIds }) =>
  orderIds.length > 1
    ? orderIds.map((id) => html`<div>${orderLink(id)}</div>`)
    : orderLink(orderId);

/** Each listing is a scan of the queue, so it is made only when the operator asks. */
export function deadLetters(part, { cause, orderId }) {
  const service = SERVICES.find((each) => each === part) ?? SERVICES.find(depthOf) ?? NOTIFICATIONS;
  const here = `#/dead-letters/${service}`;
  const letters = list(service, PATH, { cause, orderId });
  const audit = list(service, `${PATH}/audit`, { limit: 10 });
  const chosen = new Set();
  let skipped = [];

  function choose(items, on) {
    for (const { id } of items) {
      chosen[on ? "add" : "delete"](id);
    }
    draw();
  }

  const chooseAll = () =>
    call(service, "GET", query(PATH, { cause, orderId, limit: MOST_AT_ONCE })).then(
      ({ items, total }) => {
        if (total === letters.data.total) return choose(items, true);
        tell("The dead letters have changed. Look at them again.");
        letters.load();
      },
      (failure) => tell(failure.message, "bad"),
    );

  function remedy(verb, effect) {
    const action = async ({ note }) => {
      const result = await call(service, "POST", `${PATH}/${verb.toLowerCase()}`, {
        ids: [...chosen],
        note,
      });
      chosen.clear();
      skipped = result.skipped;
      await Promise.all([letters.load(), audit.load()]);
      return `${verb}ed ${number(result.done.length)}; skipped ${number(skipped.length)}; ${number(result.notFound.length)} not found.`;
    };
    const open = () =>
      ask(
        `${verb} ${count(chosen.size, "dead letter")}?`,
        html`<p>${effect}</p>${field("Note for the audit trail", "note")}`,
        { verb, action, danger: verb === "Discard" },
      );
    return button(verb, open, verb === "Replay" ? "primary" : "", !chosen.size);
  }

  const inspect = ({ id }) =>
    call(service, "GET", `${PATH}/${id}`).then(show, (failure) => tell(failure.message, "bad"));
  const box = (label, items) =>
    html`<input type="checkbox" aria-label=${label} .checked=${items.every(({ id }) => chosen.has(id))} @change=${(event) => choose(items, event.target.checked)}>`;
  const columns = [
    ["Choose", (letter) => box(`Choose ${letter.id}`, [letter])],
    ["Message", (letter) => button(letter.type ?? "Unreadable", () => inspect(letter), "link")],
    ["Cause", (letter) => letter.cause],
    ["Attempts", (letter) => letter.attempts],
    ["Order", ordersOf],
    ["Died", (letter) => time(letter.deadAt)],
  ];

  function content() {
    const { total = 0, groups = [], complete = true } = letters.data ?? {};
    const filtered = cause || orderId;
    const actions = html`${filtered ? html`<a href=${here}>Clear the filter</a>` : nothing}
      ${button(`Choose all ${number(Math.min(total, MOST_AT_ONCE))}`, chooseAll, "", !total)}
      ${remedy("Discard", "They are deleted for good, and their work is never done.")}
      ${remedy("Replay", "Each goes back to the handler that failed, and has one effect. What has gone stale is skipped.")}`;
    const none = empty(
      filtered ? "No dead letter matches" : "No dead letters",
      "A message comes here when it can never work, or has used up its attempts.",
    );
    return html`${complete ? nothing : notice("wait", "There are more than one scan reads", "Deal with these, and the rest will show.")}
      ${[...new Set(skipped.map(({ why }) => why))].map((why) => notice("wait", "Skipped, and still here", why))}
      ${groups.length ? card("By cause", html`<ul class="groups">${groups.map((group) => html`<li><b>${number(group.count)}</b><a href=${query(here, { cause: group.cause })}>${group.cause}</a></li>`)}</ul>`) : nothing}
      ${card(chosen.size ? `${number(chosen.size)} of ${number(total)} chosen` : count(total, "message"), listing(letters, "Dead letters", columns, none), actions)}`;
  }

  return {
    render: () => html`${heading(
      "Dead letters",
      "Remove the cause, then replay. Looking changes nothing.",
      button("Refresh", () => letters.load()),
    )}
      ${tabs(
        "Services",
        SERVICES.map((each) => [
          `${each} (${number(depthOf(each))})`,
          `#/dead-letters/${each}`,
          each === service,
        ]),
      )}
      ${content()}
      ${card("Audit trail", listing(audit, "Audit entries", AUDIT, empty("Nothing was replayed or discarded", "Each such act is recorded here.")))}`,
  };
}

function show(letter) {
  ask(
    letter.type ?? "Unreadable message",
    html`${facts([
      ["Cause", letter.cause],
      ["Queue", letter.queue],
      ["Correlation id", letter.correlationId],
      ["Id", html`<code>${letter.id}</code>`],
    ])}<pre tabindex="0">${indented(letter.body)}</pre>`,
  );
}

function indented(body) {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return body;
  }
}
