// A problem set's grid. While a slider moves, only the cells that change are touched.
export default component(
  class {
    constructor(root, channel) {
      Object.assign(this, { root, channel });
      root.className = "av-panel av-set";
      this.sheet = root.appendChild(element("div", { className: "av-sheet" }));
      this.telling = root.appendChild(element("div", { className: "av-telling" }));
      this.note = root.appendChild(element("small"));
      root.onclick = (event) => this.data.canChoose && this.click(event.target);
      this.sheet.onkeydown = (event) => this.key(event);
    }

    click(target) {
      const { rows, theories } = this.data;
      const cell = target.closest("td, th");
      const row = target.closest("[data-pick]")?.dataset.pick ?? cell?.parentElement.dataset.row;
      const theory = theories[cell?.cellIndex - 2];
      if (row !== undefined || theory) this.channel.send({ example: rows[row]?.[0], theory }, "choose");
    }

    key(event) {
      const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
      const cell = event.target.closest("td");
      const next = cell && this.cells[cell.cellIndex - 2 + right]?.[Number(cell.parentElement.dataset.row) + down];
      if (!next) return;
      event.preventDefault();
      next.focus();
    }

    update(data) {
      const shape = JSON.stringify(data.theories) + data.shape;
      this.data = data;
      if (shape !== this.shape) this.build(data);
      this.shape = shape;
      this.root.classList.toggle("av-choosing", data.canChoose);
      if (this.note.textContent !== data.note) this.note.textContent = data.note;
      data.columns.forEach((letters, column) => {
        const [heading, { short, full }] = [this.headings[column], data.titles[column]];
        if (heading.firstChild.textContent !== short) heading.firstChild.textContent = short;
        heading.title = full;
        if (this.scores[column].textContent !== data.scores[column]) this.scores[column].textContent = data.scores[column];
        for (let row = 0; letters !== this.letters[column] && row < letters.length; row++) {
          if (letters[row] === this.letters[column]?.[row]) continue;
          const [text, kind] = data.kinds[letters[row]];
          this.cells[column][row].firstChild.data = text;
          this.cells[column][row].dataset.fits = kind;
        }
      });
      this.letters = data.columns;
      this.sheet.dataset.verdicts = data.columns.join(" ");
      if (data.telling !== this.told) this.telling.innerHTML = this.told = data.telling;
      this.mark(this.cells[data.chosen[1]]?.[data.chosen[0]], this.headings[data.chosen[1]]);
    }

    mark(cell, heading) {
      if (cell === this.marked?.[0] && heading === this.marked?.[1]) return;
      for (const [parts, on] of [[this.marked ?? [], false], [[cell, heading], true]]) {
        for (const part of parts) part?.setAttribute("aria-pressed", on);
        if (parts[0]) parts[0].tabIndex = on ? 0 : -1;
      }
      this.marked = [cell, heading];
      if (!cell) return;
      // Only the sheet scrolls: the page stays where it is.
      const [box, room] = [cell, this.sheet].map((part) => part.getBoundingClientRect());
      const top = room.top + this.sheet.querySelector("thead").offsetHeight;
      this.sheet.scrollTop += Math.max(box.bottom + 8 - room.bottom, 0) + Math.min(box.top - 8 - top, 0);
    }

    build({ rows, theories }) {
      const button = (...children) => element("button", { type: "button", "aria-pressed": false }, ...children);
      this.scores = theories.map(() => element("small"));
      this.headings = theories.map((_, column) => button(element("bdi"), this.scores[column]));
      this.cells = theories.map(() => rows.map(() => Object.assign(button(" "), { tabIndex: -1 })));
      const head = element("tr", {}, ...[[], [theories.length ? "✓ fits the judgement, ✗ does not" : "Example"], ...this.headings.map((each) => [each])].map((inside) => element("th", {}, ...inside)));
      const body = rows.map(([number, words], row) =>
        element(
          "tr",
          { "data-row": row },
          element("th", { scope: "row" }, number),
          element("td", { innerHTML: words }),
          ...this.cells.map((column) => element("td", {}, column[row])),
        ),
      );
      const { scrollTop } = this.sheet;
      const table = element("table", { className: "av-table" }, element("thead", {}, head), element("tbody", {}, ...body));
      table.style.setProperty("--theories", theories.length);
      this.sheet.replaceChildren(table);
      this.sheet.scrollTop = scrollTop;
      [this.letters, this.marked] = [[], null];
    }
  },
);
