import { byId, onSubmit, post, showFault, showStep, showTrouble } from "./page.js";

const email = byId("email");

onSubmit(async () => {
  const answer = await post("forgot-password", { email: email.value });
  if (answer.status === 200) {
    byId("address").textContent = email.value.trim();
    showStep("sent");
  } else if (answer.status === 400 || answer.status === 413) {
    showFault("Enter an email address such as name@example.com.", email);
  } else {
    showTrouble(answer);
  }
});
