// Range inputs that report while they are dragged, which st.slider does not.
const STEPS = "steps";
// toFixed rounds -8.935 as Python does in the captions, and Math.round does not.
const written = (value) => String(Number(value.toFixed(2))).replace("-", "−");

class Slider {
  constructor(spec, onChange) {
    Object.assign(this, spec, { onChange });
    this.isSteps = spec.name === STEPS;
    const label = this.isShare ? spec.label : `${spec.label} (${spec.name})`;
    this.range = element("input", { type: "range", step: this.isSteps ? 1 : "any", "aria-label": label });
    this.range.setAttribute(this.isSteps ? "data-steps" : "data-weight", spec.name);
    this.box = element("input", { type: "text", autocomplete: "off", "aria-label": `Type a value for ${label}` });
    this.reset = element("button", { type: "button", title: "Reset", "aria-label": `Reset ${label}` }, "↺");
    this.problem = element("small", { className: "av-problem", role: "alert", hidden: true });
    const start = `${spec.origin} ${written(spec.learned)}`;
    const origin = this.isSteps || this.isShare ? start : `${spec.name} · ${start}`;
    this.row = element(
      "div",
      { className: "av-slider" },
      element("span", { className: "av-name", title: origin }, spec.label, element("small", {}, start)),
      this.range, this.box, this.reset, this.problem,
    );
    this.range.oninput = () => this.change(Math.round(this.range.value * 100) / 100);
    // In front of a class, the arrow keys should go on stepping through the search.
    this.range.onpointerup = () => document.querySelector(".av-presenting") && this.range.blur();
    this.box.onchange = () => this.typed();
    this.reset.onclick = () => {
      this.change(this.learned);
      this.range.focus();
    };
  }

  typed() {
    const text = this.box.value.trim().replace(/[−–]/, "-");
    // A comma before three digits might mark thousands, so only other commas are decimal.
    const value = text ? Number(/,\d{3}$/.test(text) ? text : text.replace(",", ".")) : NaN;
    const fits = this.isSteps ? Number.isInteger(value) && value >= 1 : Number.isFinite(value);
    const [least, most] = this.isShare ? [0, 100] : [-this.limit, this.limit];
    if (fits && value >= least && value <= most) return this.change(value);
    this.problem.hidden = false;
    this.problem.textContent = this.isSteps
      ? `Type a whole number from 1 to ${this.limit}.`
      : `Type a number from ${written(least)} to ${most}, such as 6.5.`;
  }

  change(value) {
    this.show(value);
    this.onChange(this);
  }

  show(value) {
    this.value = value;
    // The track only ever grows, so that it does not slide under a thumb that is being dragged.
    const needed = Math.max(Math.abs(value), Math.abs(this.learned) + 5, this.isSteps ? 10 : 20);
    if (this.isShare) Object.assign(this.range, { min: 0, max: 100 });
    else if (!(this.reach >= needed)) {
      this.reach = Math.ceil(needed / 5) * 5;
      Object.assign(this.range, { min: this.isSteps ? 1 : -this.reach, max: this.reach });
    }
    if (Math.abs(this.range.value - value) > 0.006) this.range.value = value;
    this.range.setAttribute("aria-valuetext", written(value));
    this.box.value = written(value);
    this.problem.hidden = true;
    this.reset.disabled = value === this.learned;
    this.row.classList.toggle("av-edited", value !== this.learned);
  }
}

export default component(
  class {
    constructor(root, channel) {
      this.channel = channel;
      this.filter = element("input", { type: "search", placeholder: "Find a weight", "aria-label": "Find a weight" });
      this.resetAll = element("button", { type: "button" }, "Reset all");
      this.list = element("div", { className: "av-list" });
      this.tools = element("div", { className: "av-tools" }, this.filter, this.resetAll);
      root.className = "av-panel av-sliders";
      root.append(this.tools, this.list);
      this.filter.oninput = () => this.applyFilter();
      this.resetAll.onclick = () => this.send({ type: this.undoing ? "undo reset" : "reset" });
    }

    send(event, key) {
      this.channel.send({ ...event, model: this.data.model }, key);
      this.channel.settleSoon();
    }

    update(data) {
      const rebuild = data.layout !== this.data?.layout;
      this.data = data;
      if (rebuild) this.build(JSON.parse(data.layout));
      const edited = data.resettable;
      this.undoing = !edited && data.canUndoReset;
      this.resetAll.disabled = !edited && !this.undoing;
      this.resetAll.textContent = this.undoing ? "Undo the reset" : edited ? `Reset all (${edited})` : "Reset all";
      const waiting = this.channel.pending.map((event) => event.name);
      for (const slider of this.sliders) {
        // Shares sum to one, so the others follow the one that is being dragged.
        if (!rebuild && waiting.length && (!slider.isShare || waiting.includes(slider.name))) continue;
        const value = data.edits[slider.name] ?? data.inherited[slider.name] ?? slider.learned;
        if (rebuild || value !== slider.value) slider.show(value);
      }
    }

    build({ first, rest, restTitle }) {
      this.sliders = [];
      const changed = (slider) =>
        this.send({ type: "set", name: slider.name, value: slider.value, quick: true }, `${this.data.model} ${slider.name}`);
      const group = ({ title, help, sliders }) => {
        const made = sliders.map((spec) => new Slider(spec, changed));
        this.sliders.push(...made);
        const heading = element("legend", {}, title, " ", element("small", {}, help));
        return element("fieldset", {}, heading, ...made.map((slider) => slider.row));
      };
      this.rest = element("details", { hidden: !rest.length }, element("summary", {}, restTitle));
      this.nothing = element("p", { hidden: true }, "No weight has that name.");
      this.list.replaceChildren(...first.map(group), this.rest, this.nothing);
      this.rest.append(...rest.map(group));
      this.filter.hidden = !rest.length;
      this.applyFilter();
    }

    applyFilter() {
      const query = this.filter.value.trim().toLowerCase();
      for (const { row, name, label } of this.sliders) row.hidden = !`${label} ${name}`.toLowerCase().includes(query);
      for (const group of this.list.querySelectorAll("fieldset")) {
        group.hidden = !group.querySelector(".av-slider:not([hidden])");
      }
      this.rest.open = Boolean(query);
      this.nothing.hidden = this.sliders.some(({ row }) => !row.hidden);
    }
  },
);
