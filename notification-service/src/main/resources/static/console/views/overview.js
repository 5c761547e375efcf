import { SERVICES } from "../api.js";
import { chart } from "../chart.js";
import { figure, HEARTBEAT_LOST, live, of, waitingIn } from "../live.js";
import { html } from "../page.js";
import {
  badge,
  card,
  count,
  duration,
  empty,
  heading,
  notice,
  number,
  orderLink,
  table,
  time,
} from "../parts.js";
import { testOrderButton } from "./test-order.js";

const MAIL =
  /^(mail\.|account\.|password\.(changed|unconfirmed)|order\.(confirmed|rejected|shipped|cancelled))/;

const decided = (pulse) => pulse.handled["order.process"] ?? 0;
const mailed = (pulse) =>
  Object.entries(pulse.handled).reduce(
    (sum, [type, amount]) => sum + (MAIL.test(type) ? amount : 0),
    0,
  );
const byService = (read) =>
  SERVICES.map((service) => [
    service.replace("-service", ""),
    (pulse) => figure(pulse, service, read),
  ]);

export function overview() {
  return {
    render:
      () => html`${heading("Overview", "The last two minutes, in all services.", testOrderButton())}
      ${verdict(live.pulses.at(-1))}
      ${tiles(live.pulses.at(-1))}
      <div class="charts">
        <div class="card">${chart("Handled per second", [
          ["orders", decided],
          ["mails", mailed],
        ])}</div>
        <div class="card">${chart("Messages waiting", byService(waitingIn))}</div>
        <div class="card">${chart(
          "Oldest wait, in seconds",
          byService((each) => each.backlogAgeSeconds),
        )}</div>
      </div>
      ${card("Latest changes to orders", latestOrders(), html`<a href="#/orders">All orders</a>`)}`,
  };
}

function verdict(pulse) {
  if (!pulse || !live.connected) {
    return notice(
      "wait",
      "Waiting for the live feed",
      "If this lasts, notification-service is down or a proxy blocks its WebSocket.",
    );
  }
  if (pulse.brokerOutage) {
    return notice(
      "bad",
      "RabbitMQ is unreachable",
      `Accepted work waits in the outboxes, and no figures arrive. ${pulse.brokerOutage}`,
    );
  }
  const troubles = SERVICES.flatMap((service) => troublesOf(pulse, service));
  return troubles.length
    ? troubles
    : notice(
        "good",
        "All is flowing",
        `${count(pulse.instances.length, "instance")} report no outage and no dead letter.`,
      );
}

function troublesOf(pulse, service) {
  const instances = of(pulse, service);
  if (!instances.length) {
    return [
      notice(
        "bad",
        `${service} is silent`,
        "It is down, or cannot publish to the broker. Its work waits for it.",
      ),
    ];
  }
  const outages = Object.entries(Object.assign({}, ...instances.map((each) => each.outages)));
  const dead = figure(pulse, service, (each) => each.deadLetters);
  const beat = figure(pulse, service, (each) => each.heartbeatAgeSeconds);
  const age = figure(pulse, service, (each) => each.backlogAgeSeconds);
  return [
    ...outages.map(([name, cause]) => notice("bad", `${service} waits for the ${name}`, cause)),
    beat > HEARTBEAT_LOST &&
      !outages.length &&
      notice(
        "bad",
        `${service} is stuck`,
        `Its heartbeat has not got through for ${duration(beat)}.`,
        html`<a href="#/services">See its executor</a>`,
      ),
    age > 60 &&
      !outages.length &&
      notice(
        "wait",
        `${service} is behind`,
        `Its oldest message has waited for ${duration(age)}.`,
        html`<a href="#/services">See its executor</a>`,
      ),
    dead &&
      notice(
        "wait",
        `${service} has ${count(dead, "dead letter")}`,
        "They stay until you replay or discard them.",
        html`<a href="#/dead-letters/${service}">Open them</a>`,
      ),
  ].filter(Boolean);
}

function tiles(pulse) {
  const lastMinute = (read) => live.pulses.slice(-60).reduce((sum, each) => sum + read(each), 0);
  const inAll = (read) =>
    of(pulse).length
      ? SERVICES.reduce((sum, service) => sum + figure(pulse, service, read), 0)
      : undefined;
  const figures = [
    ["Orders, last minute", lastMinute(decided)],
    ["Mails, last minute", lastMinute(mailed)],
    ["Waiting now", inAll(waitingIn)],
    ["Dead letters", inAll((each) => each.deadLetters)],
  ];
  return html`<dl class="tiles">${figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${number(value)}</dd></div>`)}</dl>`;
}

function latestOrders() {
  const columns = [
    ["Order", (order) => orderLink(order.orderId, order.reference)],
    ["Status", (order) => badge(order.status)],
    ["Payment", (order) => badge(order.paymentStatus)],
    ["Changed", (order) => time(order.at)],
  ];
  return live.orders.length
    ? table("Latest orders", columns, live.orders)
    : empty(
        "No order in the last two minutes",
        "Orders appear here as they come. Place a test order to see one.",
      );
}
