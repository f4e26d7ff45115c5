// The box for an English sentence. Its picture comes by the short cut, and the rest of the page follows.
export default component(
  class {
    constructor(root, channel) {
      this.channel = channel;
      this.box = element("input", { type: "text", className: "av-typed", autocomplete: "off", spellcheck: false });
      this.box.onkeydown = (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        this.sent = this.box.value;
        channel.send({ type: "typed", text: this.box.value, quick: true }, "typed");
        channel.send({ type: "settled" }, "settled");
      };
      root.append(this.box);
    }

    update({ label, placeholder, text }) {
      this.box.setAttribute("aria-label", label);
      this.box.placeholder = placeholder;
      if (!this.channel.idle || text === this.shown) return;
      // The next sentence may be half typed by the time that the page catches up.
      if ([this.shown ?? "", this.sent].includes(this.box.value)) this.box.value = text;
      this.shown = text;
    }
  },
);
