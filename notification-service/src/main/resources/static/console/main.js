import { SERVICES, session } from "./api.js";
import { dismiss, overlays } from "./forms.js";
import { connect, figure, live } from "./live.js";
import { html, nothing, show } from "./page.js";
import { button, number } from "./parts.js";
import { deadLetters } from "./views/dead-letters.js";
import { erasure } from "./views/erasure.js";
import { mail, suppressions } from "./views/mail.js";
import { order } from "./views/order.js";
import { orders } from "./views/orders.js";
import { overview } from "./views/overview.js";
import { services } from "./views/services.js";
import { signIn } from "./views/sign-in.js";
import { templates } from "./views/templates.js";
import { webhooks } from "./views/webhooks.js";

// A view takes the rest of its path and its parameters, and gives `render`, and perhaps `onPulse` and
// `onTick`.
const SECTIONS = [
  ["", "Overview", overview],
  ["orders", "Orders", (id, filters) => (id ? order(id) : orders(filters))],
  ["mail", "Mail", (part, filters) => (part ? suppressions() : mail(filters))],
  ["dead-letters", "Dead letters", deadLetters],
  ["webhooks", "Webhooks", webhooks],
  ["templates", "Templates", templates],
  ["services", "Services", services],
  ["erasure", "Erasure", erasure],
];

let section;
let view;

function route() {
  const [path, parameters] = location.hash.slice(2).split("?");
  const [name, part] = path.split("/");
  section = SECTIONS.find(([each]) => each === name) ?? SECTIONS[0];
  // A link from elsewhere must not steer the calls that this part goes into.
  view = section[2](
    part?.replace(/[^\w-]/g, ""),
    Object.fromEntries(new URLSearchParams(parameters)),
  );
  document.title = `${section[1]} · Warren`;
  dismiss();
  show(() => nothing);
  show(frame);
  focusOnContent();
}

function focusOnContent() {
  document.querySelector("h1").focus();
}

function frame() {
  const dead = SERVICES.reduce(
    (sum, service) => sum + figure(live.pulses.at(-1), service, (each) => each.deadLetters),
    0,
  );
  return html`<div class="frame">
    <aside>
      ${button("Skip to the content", focusOnContent, "skip")}
      <p class="brand"><img src="console/icon.svg" alt="" width="28" height="28">Warren</p>
      <nav aria-label="Sections">
        ${SECTIONS.map(
          (
            [path, title],
            index,
          ) => html`<a href="#/${path}" aria-current=${path === section[0] ? "page" : nothing} aria-keyshortcuts=${index + 1}>
            ${title}${path === "dead-letters" && dead ? html`<span class="tally">${number(dead)}</span>` : html`<kbd aria-hidden="true">${index + 1}</kbd>`}
          </a>`,
        )}
      </nav>
      <div class="foot">
        <p class="state ${live.connected ? "on" : ""}" role="status">${live.connected ? "Live" : "Reconnecting…"}</p>
        ${button("Sign out", session.end)}
      </div>
    </aside>
    <main>${view.render()}${overlays()}</main>
  </div>`;
}

function shortcut(event) {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.target.closest("input, select, dialog[open]")
  ) {
    return;
  }
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector("[type=search]")?.focus();
  } else if (SECTIONS[event.key - 1]) {
    location.hash = `#/${SECTIONS[event.key - 1][0]}`;
  }
}

function start() {
  addEventListener("hashchange", route);
  addEventListener("keydown", shortcut);
  route();
  setInterval(() => view.onTick?.(), 2000);
  connect((pulse) => view.onPulse?.(pulse));
}

if (session.key()) {
  start();
} else {
  show(signIn(start));
  document.querySelector("input").focus();
}
