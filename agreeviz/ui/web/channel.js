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

  receive({ data, setTriggerValue }) {
    this.post = setTriggerValue;
    const done = data.ack?.[0] === this.client ? data.ack[1] : 0;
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

  flush(patience = 2000) {
    clearTimeout(this.retry);
    if (this.idle) return;
    this.sent = this.seq;
    this.post("message", { client: this.client, events: this.pending });
    // A message is lost if another widget restarts the page first. Python ignores repeats.
    this.retry = setTimeout(() => this.flush(2 * patience), patience);
  }
}

// Streamlit calls a component's function again for all new data, but its clean-up only on unmount.
function component(View) {
  return (args) => {
    const parent = args.parentElement;
    if (!parent.agreeviz?.root.isConnected) {
      const root = parent.appendChild(document.createElement("div"));
      const channel = new Channel();
      parent.agreeviz = { root, channel, view: new View(root, channel) };
    }
    const { root, channel, view } = parent.agreeviz;
    channel.receive(args);
    view.update(args.data);
    return () => {
      clearTimeout(channel.retry);
      view.close?.();
      root.remove();
    };
  };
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
