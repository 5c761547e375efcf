import { draw } from "./page.js";

export const ORDERS = "order-service";
export const NOTIFICATIONS = "notification-service";
export const SERVICES = [ORDERS, NOTIFICATIONS, "password-service"];

// The key lasts as long as the tab. Without a cookie, no other site can act in its name.
export const session = {
  key: () => sessionStorage.getItem("key"),
  begin(key) {
    sessionStorage.setItem("key", key);
  },
  end() {
    sessionStorage.removeItem("key");
    location.reload();
  },
};

/** Resolves to the answer's JSON, or rejects with words for the operator and the status. */
export async function call(service, method, path, body, key = session.key()) {
  const through = service === NOTIFICATIONS ? "" : `api/v1/admin/services/${service}/`;
  const answer = await fetch(`${through}api/v1/${path}`, {
    method,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("notification-service, which serves this console, does not answer.");
  });
  const json = await answer.json().catch(() => ({}));
  if (answer.status === 401 && service === NOTIFICATIONS && key === session.key()) {
    session.end();
  }
  if (!answer.ok) {
    const failure = new Error(json.detail ?? `${service} answered ${answer.status}.`);
    throw Object.assign(failure, { status: answer.status });
  }
  return json;
}

export function query(path, values) {
  return `${path}?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
}

/** Something that is fetched. It keeps its last data while it is fetched again. */
export class Resource {
  #fetcher;
  #latest = 0;

  constructor(fetcher) {
    this.#fetcher = fetcher;
    this.load();
  }

  load() {
    return this.take(this.#fetcher());
  }

  /** Loads unless that is under way, so that a slow service is not asked ever more. */
  refresh() {
    return this.loading ? undefined : this.load();
  }

  /** Adds the next page of a list. */
  more() {
    const { items, next } = this.data;
    this.extended = true;
    return this.take(
      this.#fetcher(next).then((page) => ({ ...page, items: [...items, ...page.items] })),
    );
  }

  async take(answer) {
    const turn = ++this.#latest;
    this.loading = true;
    const outcome = await answer.then(
      (data) => ({ data, error: undefined }),
      (error) => ({ error }),
    );
    if (turn === this.#latest) {
      Object.assign(this, outcome, { loading: false });
      draw();
    }
  }
}

export function list(service, path, filters = {}) {
  return new Resource((cursor) => call(service, "GET", query(path, { ...filters, cursor })));
}
