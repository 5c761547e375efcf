export const byId = (id) => document.getElementById(id);

/** Shows one section of the page, and moves a screen reader to it. */
export function showStep(id) {
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.id !== id;
  }
  byId(id).querySelector("h1").focus();
}

/** Shows a message, or clears it, and marks the field that it is about. */
export function showFault(message, field) {
  for (const input of document.querySelectorAll("input")) {
    input.setAttribute("aria-invalid", input === field);
  }
  byId("fault").textContent = message;
  field?.focus();
}

/** Never throws: status 0 stands for no answer. */
export async function post(call, body) {
  try {
    const response = await fetch(`api/v1/password/${call}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    return {
      status: response.status,
      retryAfter: Number(response.headers.get("Retry-After")),
      body: await response.json().catch(() => ({})),
    };
  } catch {
    return { status: 0, body: {} };
  }
}

/** Explains an answer that is not about what the customer typed. */
export function showTrouble({ status, retryAfter }) {
  if (status === 429) {
    const minutes = Math.ceil(retryAfter / 60);
    showFault(`Too many tries. Please wait ${minutes > 1 ? `${minutes} minutes` : "a minute"}.`);
  } else if (status === 0) {
    showFault("We could not be reached. Check your connection and try again.");
  } else {
    showFault("Something went wrong on our side. Please try again in a moment.");
  }
}

/** Runs one submit at a time, so that a double click does not spend a link on itself. */
export function onSubmit(action) {
  const form = document.querySelector("form");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") {
      return;
    }
    showFault("");
    form.setAttribute("aria-busy", true);
    await action();
    form.setAttribute("aria-busy", false);
  });
}
