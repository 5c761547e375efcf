import { call, ORDERS } from "../api.js";
import { ask, field, submitted } from "../forms.js";
import { draw, html, nothing } from "../page.js";
import { card, facts, heading, notice, orderLink } from "../parts.js";

export function erasure() {
  let result;

  function confirm({ email }) {
    const action = async () => {
      result = await call(ORDERS, "POST", "admin/erasures", { email });
      draw();
    };
    ask(
      `Erase ${email}?`,
      html`<p>This cannot be undone. Orders that are still to ship lose their address too.</p>`,
      { verb: "Erase", danger: true, action },
    );
  }

  const form = html`<div class="prose">
    <p>Orders keep their lines and money, and lose customer, address, tracking and metadata. Mails, the
      built-in account, reset links, suppression and dead letters about this person are deleted.</p>
    <form class="row search" @submit=${submitted(confirm)}>${field("Customer's email", "email", { required: true })}<button class="danger">Erase…</button></form>
  </div>`;

  return {
    render:
      () => html`${heading("Erasure", "Remove a customer's personal data from all services.")}${card("Erase a customer", form)}
      <div role="status">${result ? report(result) : nothing}</div>`,
  };
}

function report({ erased, openOrders }) {
  const counts = Object.values(erased).reduce((sums, kinds) => {
    for (const [kind, amount] of Object.entries(kinds)) {
      const name = kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      sums.set(name, (sums.get(name) ?? 0) + amount);
    }
    return sums;
  }, new Map());
  return html`${
    openOrders.length
      ? notice(
          "wait",
          "These orders are still open",
          openOrders.map((id) => html`${orderLink(id)} `),
        )
      : nothing
  }
    ${card("Erased", facts([...counts]))}`;
}
