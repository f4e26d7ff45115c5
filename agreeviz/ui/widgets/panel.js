// HTML that Python escaped and laid out. A click on anything with data-pick reports its value.
export default component(
  class {
    constructor(root, channel) {
      this.root = root;
      root.className = "av-panel";
      root.onclick = (event) => {
        const picked = event.target.closest("[data-pick]");
        if (picked) channel.send({ value: picked.dataset.pick, table: this.table });
      };
    }

    update({ html, table }) {
      this.table = table;
      if (html === this.html) return;
      const focused = this.root.querySelector(":focus")?.dataset.pick;
      const scrolled = this.root.querySelector(".av-frames")?.scrollTop;
      this.root.innerHTML = this.html = html;
      if (scrolled) this.root.querySelector(".av-frames")?.scrollTo(0, scrolled);
      if (focused) this.root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus();
    }
  },
);
