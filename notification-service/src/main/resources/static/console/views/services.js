import { call, SERVICES } from "../api.js";
import { chart } from "../chart.js";
import { ask, field } from "../forms.js";
import { HEARTBEAT_LOST, live, of } from "../live.js";
import { html } from "../page.js";
import { badge, button, card, duration, empty, facts, heading, number } from "../parts.js";

export function services() {
  return {
    render: () =>
      html`${heading("Services", "Each instance's executor and what waits for it.")}${SERVICES.map(service)}`,
  };
}

function service(name) {
  const instances = live.instances(name);
  return instances.length
    ? card(
        name,
        instances.map(instance),
        button("Resize the pool", () => resize(name, instances)),
      )
    : card(
        name,
        empty(
          "No instance is heard",
          "It is down, the broker is, or this console has lost the feed.",
        ),
        badge("SILENT"),
      );
}

function instance(now) {
  const line = (read) => (pulse) => {
    const then = of(pulse).find((each) => each.instance === now.instance);
    return then ? read(then) : null;
  };
  const outages = Object.entries(now.outages);
  return html`<div class="instance">
    ${facts([
      [
        "Instance",
        html`${badge(outages.length ? "OUTAGE" : now.heartbeatAgeSeconds > HEARTBEAT_LOST ? "STUCK" : "HEALTHY")} <code>${now.instance}</code>`,
      ],
      ...outages,
      ["Pool", `${now.corePoolSize} to ${now.maxPoolSize} threads`],
      ["Last heartbeat", `${duration(now.heartbeatAgeSeconds)} ago`],
      ["Outbox", number(now.outbox)],
      ...Object.entries(now.queues).map(([queue, depth]) => [
        `Queue ${queue.replace(`${now.service}.`, "")}`,
        number(depth),
      ]),
      ["Dead letters", number(now.deadLetters)],
    ])}
    ${chart("Executor", [
      ["threads", line((each) => each.threads)],
      ["busy", line((each) => each.activeThreads)],
      ["queued tasks", line((each) => each.queuedTasks)],
    ])}
  </div>`;
}

function resize(name, [first, ...others]) {
  const form = html`<p>This lasts until ${others.length ? "the one instance that takes the call" : "it"} is restarted.</p>
    <div class="row">
      ${field("Core threads", "corePoolSize", { type: "number", value: first.corePoolSize, required: true })}
      ${field("Most threads", "maxPoolSize", { type: "number", value: first.maxPoolSize, required: true })}
    </div>`;
  const action = async (sizes) => {
    const pool = await call(name, "PATCH", "admin/executor", {
      corePoolSize: Number(sizes.corePoolSize),
      maxPoolSize: Number(sizes.maxPoolSize),
    });
    return `${name} has ${pool.corePoolSize} to ${pool.maxPoolSize} threads.`;
  };
  ask(`Resize the pool of ${name}`, form, { verb: "Resize", action });
}
