// Carries events to Python. One message is on its way at a time, so a fast drag never builds a queue:
// what happens meanwhile waits here, and a newer event with the same key replaces an older one.
class Channel {
  constructor() {
    this.client = Math.random().toString(36).slice(2);
    this.seq = 0;
    this.sent = 0;
    this.pending = [];
  }

  // True when Python has seen everything, so that its data is not behind the page.
  get idle() {
    return this.pending.length === 0;
  }

  acknowledge([client, seq]) {
    const done = client === this.client ? seq : 0;
    this.pending = this.pending.filter((event) => event.seq > done);
    if (done >= this.sent) {
      this.sent = 0;
      this.flush();
    }
  }

  send(event, key) {
    if (key) this.pending = this.pending.filter((other) => other.key !== key);
    this.pending.push({ ...event, key, seq: ++this.seq });
    if (!this.sent) this.flush();
  }

  // The rest of the page catches up once the hand has stopped.
  settleSoon() {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settling = null;
      this.send({ type: "settled" }, "settled");
    }, 250);
  }

  get message() {
    return { client: this.client, events: this.pending };
  }

  flush(patience = 2000) {
    clearTimeout(this.retry);
    if (this.idle) return;
    this.sent = this.seq;
    this.retryAfter(patience);
    if (this.pending.every((event) => event.quick)) this.shortCut(this.message);
    else this.post("message", this.message);
  }

  // A message can be lost, and Python ignores repeats. But a repeat would cut short a run that is only slow.
  retryAfter(patience) {
    const running = () => document.querySelector('[data-test-script-state="running"]');
    this.retry = setTimeout(() => (running() ? this.retryAfter(patience) : this.flush(2 * patience)), patience);
  }

  // For a component that is leaving the page, and will hear no answer.
  sendLast() {
    if (!this.idle) navigator.sendBeacon(this.live, JSON.stringify(this.message));
  }

  // See routes.py.
  async shortCut(message) {
    const request = fetch(this.live, { method: "POST", body: JSON.stringify(message) });
    const answer = await request.then((response) => response.json()).catch(() => null);
    if (!answer) return this.post("message", message);
    for (const [key, data] of Object.entries(answer.views)) shared.mounted.get(key)?.update(data, answer.version);
    this.acknowledge(answer.ack);
  }
}

// Every kind of component has its own module, so what they share is on the window.
const shared = (window.agreeviz ??= { mounted: new Map(), version: -1 });

// Streamlit calls a component's function again for all new data, but its clean-up only on unmount.
// A view has `update(data)`, and may have `finish()`, to report what it has not told Python yet, and `close()`.
function component(View) {
  function create(parent) {
    const root = parent.appendChild(document.createElement("div"));
    const channel = new Channel();
    const view = new View(root, channel);
    let [latest, shown] = [-1, {}];
    const update = (data, version) => {
      if (version < latest) return;
      [latest, shown] = [version, { ...shown, ...data }];
      view.update(shown);
    };
    const leave = () => {
      view.finish?.();
      channel.sendLast();
    };
    return { root, channel, view, update, leave };
  }

  return ({ parentElement, data: [data], setTriggerValue }) => {
    if (!parentElement.agreeviz?.root.isConnected) parentElement.agreeviz = create(parentElement);
    const part = parentElement.agreeviz;
    const { root, channel, view } = part;
    shared.mounted.set(data.key, part);
    Object.assign(channel, { post: setTriggerValue, live: data.live });
    channel.acknowledge(data.ack);
    part.update(data, data.version);
    if (data.address) showAddress(data);
    return () => {
      if (shared.mounted.get(data.key) === part) shared.mounted.delete(data.key);
      channel.sendLast();
      clearTimeout(channel.retry);
      clearTimeout(channel.settling);
      view.close?.();
      root.remove();
    };
  };
}

// See links.py. The address is replaced and not added to, so that Back still leaves the page.
function showAddress({ address, version }) {
  if (shared.reloading || version < shared.version) return;
  // A new session under an old page knows only the address that the page first had. A reload finds the state.
  shared.reloading = Boolean(shared.address) && shared.address.session !== address.session;
  if (shared.reloading) return location.reload();
  Object.assign(shared, { address, version });
  const search = address.link && `?link=${address.link}`;
  if (search !== location.search) history.replaceState(history.state, "", location.pathname + search);
  for (const { view } of shared.mounted.values()) view.addressChanged?.();
}

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children);
  return made;
}
