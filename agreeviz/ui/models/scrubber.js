export default component(
  class {
    constructor(root, channel) {
      this.channel = channel;
      this.range = element("input", { type: "range", min: 0, "aria-label": "Checkpoint" });
      this.label = element("b");
      root.className = "av-panel av-scrubber";
      root.append(this.label, this.range, element("small", {}, "Drag to go back through training."));
      this.range.oninput = () => {
        this.write();
        channel.send({ model: this.data.model, epoch: this.epoch, quick: true }, "epoch");
        channel.settleSoon();
      };
    }

    get epoch() {
      return this.data.epochs[this.range.value];
    }

    write() {
      this.label.textContent = `After epoch ${this.epoch}${this.epoch === this.data.best ? " (the one kept)" : ""}`;
      this.range.setAttribute("aria-valuetext", this.label.textContent);
    }

    update(data) {
      this.data = data;
      this.range.max = data.epochs.length - 1;
      if (this.channel.idle) this.range.value = data.epochs.indexOf(data.epoch);
      this.write();
    }
  },
);
