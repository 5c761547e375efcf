import { call, list, NOTIFICATIONS, query, Resource } from "../api.js";
import { html, nothing } from "../page.js";
import { card, heading, loaded, tabs } from "../parts.js";

const PATH = "admin/templates";

export function templates(part, { locale }) {
  const name = part || "order-confirmed";
  const all = list(NOTIFICATIONS, PATH);
  const preview = new Resource(() =>
    call(NOTIFICATIONS, "GET", query(`${PATH}/${name}/preview`, { locale })),
  );

  function content({ items }) {
    const locales = items.find((each) => each.name === name)?.locales ?? [];
    const shown = locale ?? preview.data?.locale.split("-")[0];
    return html`<div class="chooser">
      ${tabs(
        "Templates",
        items.map((each) => [
          each.own ? `${each.name} (yours)` : each.name,
          query(`#/templates/${each.name}`, { locale }),
          each.name === name,
        ]),
      )}
      ${card(
        preview.data?.subject ?? name,
        loaded(preview, rendered),
        tabs(
          "Locales",
          locales.map((each) => [each, `#/templates/${name}?locale=${each}`, each === shown]),
        ),
      )}
    </div>`;
  }

  return {
    render: () =>
      html`${heading("Templates", "Each mail as it looks with its example. Nothing is sent.")}${loaded(all, content)}`,
  };
}

function rendered(mail) {
  return html`${mail.html ? html`<iframe title="The mail as HTML" sandbox srcdoc=${mail.html}></iframe>` : nothing}
    <details ?open=${!mail.html}><summary>Plain text</summary><pre tabindex="0">${mail.text}</pre></details>`;
}
