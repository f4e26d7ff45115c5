// The table and the chart of languages. Each is one stop for Tab, and the arrow keys move among its rows.
const MOVES = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 10, PageUp: -10, End: 1e4, Home: -1e4 };
const controlsOf = (row) => (row.matches("[data-pick]") ? [row] : [...row.querySelectorAll("[data-pick]")]);

export default component(
  class {
    constructor(root, channel) {
      Object.assign(this, { root, channel });
      root.className = "av-panel av-atlas";
      root.onclick = (event) => this.pick(event.target.closest("[data-pick]"));
      root.onkeydown = (event) => this.press(event);
      root.onpointerover = (event) => this.showTip(event.target.closest("[data-row]"));
      root.onpointerleave = () => this.showTip(null);
      root.addEventListener("focusin", (event) => this.standAt(event.target.closest("[data-row]")));
    }

    pick(control) {
      if (control) this.channel.send({ value: control.dataset.pick, checked: Boolean(control.checked) });
    }

    press(event) {
      const row = event.target.closest("[data-row]");
      if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in MOVES) {
        const index = Math.min(Math.max(this.rows.indexOf(row) + MOVES[event.key], 0), this.rows.length - 1);
        controlsOf(this.rows[index])[controlsOf(row).indexOf(event.target)].focus();
      } else if (row === event.target && ["Enter", " "].includes(event.key)) {
        this.pick(row);
      } else {
        return;
      }
      event.preventDefault();
    }

    standAt(current) {
      if (!current) return;
      for (const row of this.rows) for (const control of controlsOf(row)) control.tabIndex = row === current ? 0 : -1;
      this.showTip(current);
    }

    get opened() {
      return this.root.querySelector('[aria-pressed="true"]')?.closest("[data-row]");
    }

    // A point that had no room for its name shows it while it is pointed at, or open.
    showTip(row) {
      const key = (row ?? this.opened)?.dataset.row;
      for (const tip of this.root.querySelectorAll("[data-tip]")) tip.classList.toggle("shown", tip.dataset.tip === key);
    }

    update({ html, listing }) {
      if (html === this.html || !this.channel.idle) return; // or it would untick a box that was just ticked
      const focused = this.root.querySelector(":focus")?.dataset.pick;
      const scrolled = this.root.querySelector(".av-rows")?.scrollTop;
      this.root.innerHTML = this.html = html;
      this.rows = [...this.root.querySelectorAll("[data-row]")];
      this.standAt(this.opened ?? this.rows[0]);
      this.showTip(null);
      const list = this.root.querySelector(".av-rows");
      if (list && listing === this.listing) list.scrollTop = scrolled;
      else if (list && !this.listing) list.scrollTop = (this.opened?.offsetTop ?? 0) - list.clientHeight / 2;
      this.listing = listing;
      if (focused) this.root.querySelector(`[data-pick="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    }
  },
);
