import { call, NOTIFICATIONS, session } from "../api.js";
import { field, submitted } from "../forms.js";
import { draw, html, nothing } from "../page.js";

export function signIn(start) {
  let failure;

  async function check(values) {
    const key = values.key.trim();
    try {
      // A header cannot hold other characters, and so no key can.
      await call(NOTIFICATIONS, "GET", "admin/executor", undefined, key.replace(/[^ -~]/g, "?"));
      session.begin(key);
      start();
    } catch ({ status, message }) {
      failure =
        { 401: "That is not a key of this Warren.", 403: "That key is not the admin key." }[
          status
        ] ?? message;
      draw();
    }
  }

  return () => html`<main class="sign-in"><form class="card" @submit=${submitted(check)}>
    <h1 class="brand"><img src="console/icon.svg" alt="" width="28" height="28">Warren</h1>
    <p>See where every order is, and put stuck work right.</p>
    ${field("Admin key", "key", { type: "password", required: true })}
    ${failure ? html`<p class="failure" role="alert">${failure}</p>` : nothing}
    <button class="primary">Sign in</button>
    <p class="quiet">It is <code>WARREN_ADMIN_KEY</code>. <code>./run</code> says where to find it.</p>
  </form></main>`;
}
