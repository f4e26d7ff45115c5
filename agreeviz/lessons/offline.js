// Shows the steps that offline.py packed into the page.
const [main, nav] = ["main", "nav"].map((tag) => document.querySelector(tag));
const guesses = new Map(); // by step; null for “just show the answer”
let player;

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const paragraphs = (text = "") => text.split("\n\n").filter(Boolean).map((part) => make("p", {}, part));
const button = (label, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, label);

async function unpack() {
  const bytes = Uint8Array.from(atob(PACKED), (letter) => letter.charCodeAt(0));
  const [steps, texts] = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  return JSON.parse(JSON.stringify(steps), (_, value) => (value?.$ === undefined ? value : texts[value.$]));
}

function show(steps, at) {
  const step = steps[at];
  const go = (to) => () => (location.hash = to + 1);
  const answer = (guess) => () => (guesses.set(at, guess), show(steps, at));
  const revealed = !step.question || guesses.has(at);
  player?.close();
  nav.hidden = steps.length === 1;
  nav.replaceChildren(
    button("Back", go(at - 1), { disabled: !at }),
    `Step ${at + 1} of ${steps.length}`,
    button("Next", go(at + 1), { disabled: at + 1 === steps.length }),
  );
  const words = make("section", { hidden: !step.question }, make("h2", {}, step.title), ...paragraphs(step.text), make("p", {}, make("b", {}, step.question)));
  if (!revealed) {
    const choices = step.choices.map((choice) => button(choice, answer(choice)));
    words.append(make("div", { className: "av-controls" }, ...choices, button("Just show the answer", answer(null))));
  } else if (step.question) {
    const guess = guesses.get(at);
    const said = guess === step.answer ? `✓ You are right. The answer: ${step.answer}.` : `The answer: ${step.answer}.${guess ? ` You said ${guess}.` : ""}`;
    words.append(make("p", { className: "answer", role: "status", tabIndex: -1 }, said), ...paragraphs(step.explanation));
  }
  const picture = make("section", { innerHTML: (revealed ? step.after : step.before) ?? "" });
  main.replaceChildren(words, picture);
  if (revealed && step.searches) searchable(step, picture);
  else if (step.grid) picture.append(sheet(step.grid, []).table);
  words.querySelector(".answer")?.focus();
}

function sheet({ rows }, theories, choose) {
  const scores = theories.map(() => make("small", {}));
  const names = theories.map(() => make("span", {}));
  const cells = theories.map((_, column) => rows.map((_, row) => button("", () => choose(row, column))));
  const head = make("tr", {}, make("th", {}), make("th", {}, "Example"), ...names.map((name, column) => make("th", {}, name, scores[column])));
  const body = rows.map(([number, words], row) =>
    make("tr", {}, make("th", {}, number), make("td", { innerHTML: words }), ...cells.map((column) => make("td", {}, column[row]))),
  );
  const table = make("table", { className: "av-table" }, make("thead", {}, head), make("tbody", {}, ...body));
  table.style.setProperty("--theories", theories.length);
  return { table: make("div", { className: "av-set" }, make("div", { className: "av-sheet" }, table)), names, scores, cells };
}

function searchable({ sliders, searches, grid }, parent) {
  let [row, column] = [0, grid?.moved];
  const inputs = sliders.map(({ values }) => make("input", { type: "range", max: values.length - 1, value: (values.length - 1) / 2, oninput: update }));
  const outputs = sliders.map(() => make("output", {}));
  const labels = sliders.map(({ label }, at) => make("label", {}, make("span", {}, grid ? `${grid.theories[grid.moved]}: ${label}` : label), inputs[at], outputs[at]));
  const drawn = grid && sheet(grid, grid.theories, (...chosen) => (([row, column] = chosen), update()));
  const [telling, heading, stage] = [0, 1, 2].map(() => make("div", {}));
  telling.onclick = ({ target }) => target.dataset.pick && ((row = Number(target.dataset.pick)), update());
  const controls = make("div", { className: "sliders" }, ...labels);
  parent.append(...(grid ? [drawn.table, controls, telling, heading, stage] : [controls, stage]));
  player = new Player(stage);

  function update() {
    const setting = inputs.map((input) => input.value).join();
    inputs.forEach((input, at) => (input.ariaValueText = outputs[at].value = sliders[at].values[input.value]));
    if (!grid) return player.update(searches[setting]);
    const now = grid.bySetting[setting];
    drawn.cells.forEach((cells, at) => {
      drawn.names[at].textContent = now.titles[at].short;
      drawn.scores[at].textContent = now.scores[at];
      cells.forEach((cell, place) => {
        [cell.textContent, cell.dataset.fits] = grid.kinds[now.columns[at][place]];
        cell.ariaPressed = place === row && at === column;
      });
    });
    [telling.innerHTML, heading.innerHTML] = [now.telling, grid.headings[row]];
    player.update({ ...searches[`${column === grid.moved ? setting : ""} ${row} ${column}`], cue: `${row} ${column}` });
  }
  update();
}

unpack().then((steps) => {
  onhashchange = () => show(steps, Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), steps.length) - 1);
  onhashchange();
});
