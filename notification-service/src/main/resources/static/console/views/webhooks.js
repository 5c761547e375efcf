import { call, list, NOTIFICATIONS, Resource } from "../api.js";
import { acting, ask, field } from "../forms.js";
import { html } from "../page.js";
import {
  badge,
  button,
  card,
  empty,
  facts,
  heading,
  listing,
  loaded,
  tabs,
  time,
  words,
} from "../parts.js";

const PATH = "admin/webhooks";

const stateOf = (webhook) =>
  badge(!webhook.enabled ? "DISABLED" : webhook.pausedUntil ? "PAUSED" : "ENABLED");

export function webhooks(id, filters) {
  return id ? one(`${PATH}/${id}`, id, filters) : all();
}

function all() {
  const found = list(NOTIFICATIONS, PATH);
  const action = async ({ url, events }) => {
    showSecret(
      await call(NOTIFICATIONS, "POST", PATH, {
        url,
        events: events.split(/[\s,]+/).filter(Boolean),
      }),
    );
    found.load();
  };
  const add = () =>
    ask(
      "Add a webhook",
      html`${field("URL", "url", { required: true, hint: "https://" })}${field("Events, as patterns", "events", { value: "order.#", required: true })}`,
      { verb: "Add", action },
    );
  const columns = [
    ["URL", (each) => html`<a href="#/webhooks/${each.id}">${each.url}</a>`],
    ["Events", (each) => html`<code>${each.events.join(", ")}</code>`],
    ["State", stateOf],
    ["Added", (each) => time(each.createdAt)],
  ];
  return {
    render:
      () => html`${heading("Webhooks", "Where Warren posts its events.", button("Add a webhook", add, "primary"))}
      <div class="card">${listing(found, "Webhooks", columns, empty("No webhooks", "Add one to tell your own systems what happens to orders."))}</div>`,
  };
}

function one(path, id, { status }) {
  const webhook = new Resource(() => call(NOTIFICATIONS, "GET", path));
  const deliveries = list(NOTIFICATIONS, `${path}/deliveries`, { status });
  const reload = () => Promise.all([webhook.load(), deliveries.load()]);
  const change = (method, rest, body, done) =>
    acting(async () => {
      await call(NOTIFICATIONS, method, path + rest, body);
      reload();
      return done;
    });
  const rotate = () =>
    ask(
      "Make a new secret?",
      html`<p>Deliveries are signed with the old one too for 24 hours.</p>`,
      {
        verb: "Rotate",
        action: () => call(NOTIFICATIONS, "POST", `${path}/rotate-secret`).then(showSecret),
      },
    );
  const remove = () =>
    ask("Delete this webhook?", html`<p>What waits for it is never delivered.</p>`, {
      verb: "Delete",
      danger: true,
      action: () => call(NOTIFICATIONS, "DELETE", path).then(() => location.assign("#/webhooks")),
    });
  const columns = [
    ["Event", (each) => html`${each.type}<small>${time(each.createdAt)}</small>`],
    ["Status", (each) => badge(each.status)],
    ["Attempts", (each) => each.attempts.length],
    [
      "Last answer",
      (each) => html`<code>${each.attempts.at(-1)?.status} ${each.attempts.at(-1)?.reply}</code>`,
    ],
    ["Next attempt", (each) => time(each.nextAttemptAt)],
    [
      "Action",
      (each) =>
        button(
          "Redeliver",
          change("POST", `/deliveries/${each.id}/redeliver`, undefined, "It is on its way."),
        ),
    ],
  ];
  const filter = tabs(
    "Status",
    ["", "PENDING", "FAILED"].map((code) => [
      code ? words(code) : "All",
      `#/webhooks/${id}?status=${code}`,
      code === (status ?? ""),
    ]),
  );
  const settings = (found) =>
    card(
      "Subscription",
      facts([
        ["URL", found.url],
        ["Events", found.events.join(", ")],
        ["State", html`${stateOf(found)} ${found.disabledBecause}`],
        ["Paused until", found.pausedUntil && time(found.pausedUntil)],
      ]),
      html`${button(found.enabled ? "Disable" : "Enable", change("PATCH", "", { enabled: !found.enabled }, "Saved."))}${button("Rotate the secret", rotate)}${button("Delete", remove)}`,
    );
  return {
    render: () => html`${heading("Webhook", id, button("Refresh", reload))}
      ${loaded(
        webhook,
        (found) => html`${settings(found)}${filter}
        ${card(
          "Deliveries",
          listing(
            deliveries,
            "Delivery log",
            columns,
            empty("No deliveries", "They appear with the next event that matches."),
          ),
          button(
            "Redeliver all that failed",
            change("POST", "/redeliver-failed", undefined, "They are on their way."),
          ),
        )}`,
      )}`,
  };
}

function showSecret({ secret }) {
  ask(
    "Keep this secret",
    html`<p>Your endpoint verifies deliveries with it. It is shown only now.</p><pre tabindex="0">${secret}</pre>`,
  );
}
