import { byId, onSubmit, post, showFault, showStep, showTrouble } from "./page.js";

const password = byId("password");
const repeat = byId("repeat");
const reveal = byId("reveal");

/** The tab's own state outlives a reload, and keeps the token out of the address bar. */
function remember(state) {
  history.replaceState(state, "", location.pathname);
}

function start() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  remember(token ? { token, step: "choose" } : (history.state ?? { step: "dead" }));
  document.querySelector("form").reset();
  applyReveal();
  showFault("");
  byId("owner").textContent = "It replaces the one that you forgot.";
  showStep(history.state.step);
  if (history.state.token) {
    checkLink(history.state.token);
  }
}

async function checkLink(token) {
  const answer = await post("check-token", { token });
  if (history.state?.token !== token) {
    return;
  }
  if (answer.status === 200) {
    byId("username").value = answer.body.email;
    byId("owner").textContent = `For the account ${answer.body.email}.`;
  } else if (answer.status === 400) {
    finishAsUsed();
  }
}

function finish(step) {
  remember({ step });
  showStep(step);
}

/** After a submit whose answer never came, a used link may mean that it worked. */
function finishAsUsed() {
  finish(history.state.unanswered ? "unsure" : "dead");
}

function applyReveal() {
  for (const field of [password, repeat]) {
    field.type = reveal.checked ? "text" : "password";
  }
}

onSubmit(async () => {
  if (password.value !== repeat.value) {
    showFault("The two passwords are not the same.", repeat);
    return;
  }
  const before = history.state;
  remember({ ...before, unanswered: true });
  const answer = await post("reset-password", { token: before.token, password: password.value });
  // Without a problem document, a failure may be a proxy's, and says nothing of the outcome.
  if (answer.body.detail) {
    remember(before);
  }
  if (answer.status === 204) {
    finish("done");
  } else if (answer.status === 422) {
    showFault(`This ${answer.body.detail}`.replace(/[^.!?]$/u, "$&."), password);
  } else if (answer.status === 413) {
    showFault("This password is too long.", password);
  } else if (answer.status === 400) {
    finishAsUsed();
  } else if (answer.body.outcome === "unknown") {
    finish("unsure");
  } else {
    showTrouble(answer);
  }
});

reveal.addEventListener("change", applyReveal);
// A second link that is opened in this tab does not load the page again.
addEventListener("hashchange", start);
start();
