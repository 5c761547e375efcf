import { session } from "./api.js";
import { draw } from "./page.js";

const PULSES_KEPT = 120;
const ORDERS_KEPT = 8;

export const HEARTBEAT_LOST = 120;

/** The last two minutes of all services, a pulse a second. */
export const live = {
  connected: false,
  pulses: [],
  orders: [],
  instances: (service) => (live.connected ? of(live.pulses.at(-1), service) : []),
};

export function of(pulse, service) {
  return (pulse?.instances ?? []).filter((each) => !service || each.service === service);
}

/** A figure that all instances of a service report alike. */
export function figure(pulse, service, read) {
  const values = of(pulse, service).map(read);
  return values.length ? Math.max(...values) : null;
}

export function waitingIn(instance) {
  return Object.values(instance.queues).reduce((sum, depth) => sum + depth, instance.outbox);
}

export function connect(onPulse) {
  const client = new StompJs.Client({
    brokerURL: new URL("ws", location.href.split("#")[0]).href.replace(/^http/, "ws"),
    connectHeaders: { Authorization: `Bearer ${session.key()}` },
    reconnectDelay: 2000,
    onConnect() {
      live.connected = true;
      client.subscribe("/user/queue/snapshot", ({ body }) => {
        live.pulses = [];
        JSON.parse(body).forEach(add);
        draw();
      });
      client.subscribe("/topic/activity", ({ body }) => {
        const pulse = JSON.parse(body);
        add(pulse);
        onPulse(pulse);
        draw();
      });
      client.publish({ destination: "/app/activity" });
    },
    onWebSocketClose() {
      live.connected = false;
      draw();
    },
  });
  client.activate();
}

function add(pulse) {
  if (live.pulses.length && Date.parse(pulse.at) <= Date.parse(live.pulses.at(-1).at)) {
    return;
  }
  live.pulses = [...live.pulses.slice(1 - PULSES_KEPT), pulse];
  for (const order of pulse.orders) {
    const known = live.orders.find((each) => each.orderId === order.orderId);
    if (!known || known.version < order.version) {
      const others = live.orders.filter((each) => each !== known);
      live.orders = [{ ...order, at: pulse.at }, ...others].slice(0, ORDERS_KEPT);
    }
  }
}
