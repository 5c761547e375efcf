import { query } from "./api.js";
import { draw, html, nothing } from "./page.js";
import { button, words } from "./parts.js";

let message;
let question;

/** A submit handler that gets the form's values. */
export const submitted = (action) => (event) => {
  event.preventDefault();
  action(Object.fromEntries(new FormData(event.target)));
};

export const field = (
  label,
  name,
  { value = "", type = "text", required = false, hint = nothing } = {},
) =>
  html`<label>${label}<input name=${name} type=${type} value=${value} ?required=${required} placeholder=${hint} autocomplete="off" spellcheck="false"></label>`;

export const choice = (label, name, options, chosen) =>
  html`<label>${label}<select name=${name}>${options.map(([value, text]) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`)}</select></label>`;

export const statuses = (codes) => [["", "Any"], ...codes.map((code) => [code, words(code)])];

/** A search lives in the address, so that it can be shared and gone back to. */
export function searchForm(path, hint, codes, { q, status }) {
  const search = (values) => location.assign(query(`#/${path}`, values));
  return html`<form class="row search" role="search" @submit=${submitted(search)}>
    ${field("Search", "q", { value: q, type: "search", hint })}${choice("Status", "status", statuses(codes), status)}
    <button>Search</button>
  </form>`;
}

export function tell(text, tone = "") {
  message = { text, tone };
  const shown = message;
  setTimeout(() => {
    message = message === shown ? undefined : message;
    draw();
  }, 8000);
  draw();
}

/** Runs an action, and tells its words or its failure. */
export const acting = (action) => () =>
  action().then(tell, (failure) => tell(failure.message, "bad"));

/**
 * Opens a dialog. With a verb it is a form, which stays open with its failure until the action,
 * given the values, succeeds.
 */
export function ask(title, content, { verb, action, danger = false, cautious = danger } = {}) {
  question = undefined;
  draw();
  question = { title, content, verb, action, danger };
  draw();
  document.querySelector("dialog").showModal();
  if (cautious) {
    // A stray Enter then cancels.
    document.querySelector("dialog footer button").focus();
  }
}

export function dismiss() {
  document.querySelector("dialog")?.close();
}

export function overlays() {
  return html`<div class="toasts" role="status">${message ? html`<p class=${message.tone}>${message.text}</p>` : nothing}</div>
    ${question ? dialog(question) : nothing}`;
}

function dialog(asked) {
  const answer = async (values) => {
    Object.assign(asked, { busy: true, failure: undefined });
    draw();
    try {
      const result = await asked.action(values);
      if (question === asked) dismiss();
      if (result) tell(result);
    } catch (failure) {
      Object.assign(asked, { busy: false, failure: failure.message });
      draw();
    }
  };
  return html`<dialog aria-labelledby="question"><form @submit=${submitted(answer)}>
    <h2 id="question">${asked.title}</h2>
    ${asked.content}
    ${asked.failure ? html`<p class="failure" role="alert">${asked.failure}</p>` : nothing}
    <footer class="row">
      ${button(asked.verb ? "Cancel" : "Close", dismiss)}
      ${asked.verb ? html`<button class=${asked.danger ? "danger" : "primary"} ?disabled=${asked.busy}>${asked.verb}</button>` : nothing}
    </footer>
  </form></dialog>`;
}
