import { byId, onSubmit, post, showFault, showStep, showTrouble } from "./page.js";

const password = byId("password");
const repeat = byId("repeat");
let token;
// After a submit whose answer was lost, a used link may mean that it worked.
let answerLost = false;

/** Takes the token out of the address bar. The tab's own state keeps it for a reload. */
async function openLink() {
  token = new URLSearchParams(location.hash.slice(1)).get("token") ?? history.state?.token;
  history.replaceState({ token }, "", location.pathname);
  answerLost = false;
  showStep(token ? "choose" : "dead");
  if (!token) {
    return;
  }
  const answer = await post("check-token", { token });
  if (answer.status === 200) {
    byId("username").value = answer.body.email;
    byId("owner").textContent = `For the account ${answer.body.email}.`;
  } else if (answer.status === 400) {
    showStep("dead");
  }
}

function finish(step) {
  history.replaceState(null, "");
  showStep(step);
}

onSubmit(async () => {
  if (password.value !== repeat.value) {
    showFault("The two passwords are not the same.", repeat);
    return;
  }
  const answer = await post("reset-password", { token, password: password.value });
  if (answer.status === 204) {
    finish("done");
  } else if (answer.status === 422) {
    showFault(`This ${answer.body.detail}`.replace(/[^.!?]$/u, "$&."), password);
  } else if (answer.status === 413) {
    showFault("This password is too long.", password);
  } else if (answer.status === 400) {
    finish(answerLost ? "unsure" : "dead");
  } else if (answer.body.outcome === "unknown") {
    finish("unsure");
  } else {
    answerLost ||= !answer.body.detail;
    showTrouble(answer);
  }
});

byId("reveal").addEventListener("change", ({ target }) => {
  for (const field of [password, repeat]) {
    field.type = target.checked ? "text" : "password";
  }
});

// A second link that is opened in this tab does not load the page again.
addEventListener("hashchange", openLink);
openLink();
