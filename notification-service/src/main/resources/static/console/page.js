import { render } from "../webjars/lit-html/lit-html.js";

// Every value in such a template becomes text, never markup.
export { html, nothing } from "../webjars/lit-html/lit-html.js";

let template;

export function show(wholePage) {
  template = wholePage;
  draw();
}

/** Brings the page in line with the state. Only what differs is touched, so typing goes on. */
export function draw() {
  render(template(), document.body);
}
