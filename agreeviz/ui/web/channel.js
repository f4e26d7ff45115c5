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
    this.settling = setTimeout(() => this.send({ type: "settled" }, "settled"), 250);
  }

  flush(patience = 2000) {
    clearTimeout(this.retry);
    if (this.idle) return;
    this.sent = this.seq;
    const message = { client: this.client, events: this.pending };
    // A message is lost if another widget restarts the page first. Python ignores repeats.
    this.retry = setTimeout(() => this.flush(2 * patience), patience);
    if (this.live && this.pending.every((event) => event.quick)) this.shortCut(message);
    else this.post("message", message);
  }

  // See live.py.
  async shortCut(message) {
    const request = fetch(this.live, { method: "POST", body: JSON.stringify(message) });
    const answer = await request.then((response) => response.json()).catch(() => null);
    if (!answer) return this.post("message", message);
    for (const [key, data] of Object.entries(answer.views)) mounted.get(key)?.(data, answer.version);
    this.acknowledge(answer.ack);
  }
}

// How to update each component on the page, by its key. Every kind of component has its own module.
const mounted = (window.agreevizComponents ??= new Map());

// Streamlit calls a component's function again for all new data, but its clean-up only on unmount.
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
    return { root, channel, view, update };
  }

  return ({ parentElement, data, setTriggerValue }) => {
    if (!parentElement.agreeviz?.root.isConnected) parentElement.agreeviz = create(parentElement);
    const { root, channel, view, update } = parentElement.agreeviz;
    mounted.set(data.key, update);
    Object.assign(channel, { post: setTriggerValue, live: data.live });
    channel.acknowledge(data.ack);
    update(data, data.version);
    if ("link" in data) showLink(data);
    return () => {
      if (mounted.get(data.key) === update) mounted.delete(data.key);
      clearTimeout(channel.retry);
      clearTimeout(channel.settling);
      view.close?.();
      root.remove();
    };
  };
}

// See links.py. The address is replaced and not added to, so that Back still leaves the page.
function showLink({ link, version }) {
  if (version < window.agreevizLinkVersion) return;
  window.agreevizLinkVersion = version;
  const search = link && `?link=${link}`;
  if (search !== location.search) history.replaceState(history.state, "", location.pathname + search);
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
