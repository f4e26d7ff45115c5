// Plays the frames that Python computed (see player.py). It does no search of its own.
const STEP_MILLISECONDS = 1100;
const SCALES = { smallest: 0.92, largest: 1.2, height: 0.6 }; // the last is a share of the window
const PRESENTING_SCALES = { smallest: 1.5, largest: 2.4, height: 0.68 };

class Player {
  constructor(root, tell = () => {}) {
    this.root = root;
    this.tell = tell;
    this.chosenStep = null; // null follows the last step, however many there are
    root.className = "av-player";
    root.innerHTML = `
      <div class="av-stage" tabindex="0" role="group" aria-label="The tree. Arrow keys step through the search."></div>
      <div class="av-controls">
        <button type="button" class="av-play">Play</button>
        <button type="button" class="av-back" aria-label="Previous step" title="Previous step (←)">‹</button>
        <input type="range" class="av-scrub" min="0" step="1" aria-label="Step">
        <button type="button" class="av-next" aria-label="Next step" title="Next step (→)">›</button>
        <select class="av-speed" aria-label="Speed">
          <option value="0.5">Slow</option><option value="1" selected>Normal</option><option value="2">Fast</option>
        </select>
        <button type="button" class="av-fit" aria-pressed="false" hidden>Whole sentence</button>
        <span class="av-caption" aria-live="polite"></span>
      </div>
      <div class="av-outcome"></div>
      <section class="av-why"></section>`;
    for (const part of ["stage", "controls", "play", "scrub", "speed", "fit", "caption", "outcome", "why"]) {
      this[part] = root.querySelector(`.av-${part}`);
    }
    this.play.onclick = () => (this.timer ? this.pause() : this.start());
    root.querySelector(".av-back").onclick = () => this.go(this.step - 1);
    root.querySelector(".av-next").onclick = () => this.go(this.step + 1);
    this.scrub.oninput = () => this.go(Number(this.scrub.value));
    this.fit.onclick = () => {
      this.fit.setAttribute("aria-pressed", this.fit.getAttribute("aria-pressed") === "false");
      this.resize();
    };
    root.onclick = (event) => this.choose(event.target);
    this.speed.onchange = () => this.data.presenting && this.speed.blur();
    this.onKey = (event) => this.key(event);
    document.addEventListener("keydown", this.onKey);
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.observer.observe(root);
  }

  close() {
    clearTimeout(this.timer);
    cancelAnimationFrame(this.following);
    document.removeEventListener("keydown", this.onKey);
    this.observer.disconnect();
  }

  get last() {
    return this.data.frames.length - 1;
  }

  get step() {
    return Math.min(this.chosenStep ?? this.last, this.last);
  }

  // `upToDate` says that `data` has seen every step that was taken here, so its step is the one to show.
  update(data, upToDate = false) {
    const before = this.data ?? {};
    this.data = data;
    if (data.cue !== before.cue) this.stop();
    if (data.cue !== before.cue || (upToDate && !this.timer)) this.chosenStep = data.step ?? null;
    if (data.svg !== before.svg) {
      this.stage.innerHTML = data.svg;
      this.nodes = [...this.stage.querySelectorAll("[data-word]")];
      this.overlay = null;
      this.resize();
    }
    if (data.verdict !== before.verdict) {
      const focused = this.outcome.querySelector(":focus")?.dataset.probe;
      this.outcome.innerHTML = data.verdict;
      this.outcome.querySelector(`[data-probe="${focused}"]`)?.focus();
    }
    this.controls.hidden = !data.probes.length;
    this.scrub.max = this.last;
    this.show();
  }

  show(moving = false) {
    const frame = this.data.frames[this.step];
    this.root.dataset.step = this.scrub.value = this.step;
    for (const node of this.nodes) {
      node.dataset.attention = frame.shares[node.dataset.word] ?? 0;
      node.style.setProperty("--share", node.dataset.attention);
    }
    this.stage.classList.toggle("av-moving", moving);
    this.stage.style.setProperty("--move", `${(0.6 * STEP_MILLISECONDS) / this.speed.value}ms`);
    if (moving || frame.overlay !== this.overlay) {
      this.stage.querySelector(".overlay").innerHTML = this.overlay = frame.overlay;
    }
    this.caption.textContent = `Step ${this.step} of ${this.last}. ${frame.caption}`;
    this.explain();
    // Scrolling needs the page laid out, so it waits for the frame, which several updates may share.
    if (String(frame.focus) !== this.followed) {
      cancelAnimationFrame(this.following);
      this.following = requestAnimationFrame(() => this.follow(moving));
    }
  }

  explain() {
    const { why } = this.data;
    this.why.hidden = !why;
    if (!why) return;
    this.why.innerHTML = why.steps[this.step].map((part) => why.parts[part]).join("");
  }

  // Long sentences scroll instead of shrinking past legibility, unless the user asks to see it all.
  resize() {
    const picture = this.stage.querySelector("svg");
    if (!picture) return;
    const fitting = this.stage.clientWidth / this.data.width;
    const whole = this.fit.getAttribute("aria-pressed") === "true";
    const scales = this.data.presenting ? PRESENTING_SCALES : SCALES;
    const tallest = (innerHeight * scales.height) / this.data.height;
    const largest = Math.max(1, Math.min(this.data.largest ?? scales.largest, tallest));
    const legible = Math.min(largest, Math.max(fitting, scales.smallest));
    this.scale = whole ? Math.min(legible, fitting) : legible;
    picture.style.width = `${Math.floor(this.data.width * this.scale)}px`;
    this.fit.hidden = fitting >= legible;
    this.follow(false);
  }

  // Scrolls to the attention, and to the probe as well if both fit.
  follow(smoothly) {
    const { focus } = this.data.frames[this.step];
    this.followed = String(focus);
    if (!focus.length || this.fit.hidden) return;
    const places = focus.map((x) => x * this.scale);
    const room = this.stage.clientWidth;
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const towardsProbe = Math.sign(places.at(-1) - places[0]) * room * 0.3;
    const centre = high - low < room - 120 ? (low + high) / 2 : places[0] + towardsProbe;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.stage.scrollTo({ left: centre - room / 2, behavior: smoothly && !calm ? "smooth" : "instant" });
  }

  go(step) {
    const from = this.step;
    this.stop();
    this.chosenStep = step >= this.last ? null : Math.max(step, 0);
    this.show(this.step === from + 1);
    this.tell({ type: "step", step: this.chosenStep });
  }

  start() {
    const advance = () => {
      if (this.step + 1 >= this.last) return this.go(this.last);
      this.chosenStep = this.step + 1;
      this.show(true);
      this.timer = setTimeout(advance, STEP_MILLISECONDS / this.speed.value);
    };
    if (this.step === this.last) this.chosenStep = 0;
    this.show();
    this.play.textContent = "Pause";
    this.timer = setTimeout(advance, (0.6 * STEP_MILLISECONDS) / this.speed.value);
  }

  pause() {
    this.go(this.step);
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
    this.play.textContent = "Play";
  }

  choose(target) {
    const word = Number(target.closest("[data-word]")?.dataset.word);
    const button = target.closest("[data-probe]");
    if (button) this.tell({ type: "probe", probe: Number(button.dataset.probe) });
    else if (this.data.probes.includes(word)) this.tell({ type: "probe", probe: word });
  }

  key(event) {
    // A presenter's clicker sends Page Up and Page Down.
    const clicker = this.data?.presenting && { PageUp: -1, PageDown: 1 };
    const direction = { ArrowLeft: -1, ArrowRight: 1, ...clicker }[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || this.controls.hidden) return;
    const usesArrows = "input:not(.av-scrub), textarea, select, [role=tab], [role=slider], [role=radio], [role=grid], .av-editor";
    const owner = event.target.closest(".av-player") ?? document.querySelector(".av-player");
    if (owner !== this.root || (event.key.startsWith("Arrow") && event.target.closest(usesArrows))) return;
    event.preventDefault();
    this.go(this.step + direction);
  }
}
