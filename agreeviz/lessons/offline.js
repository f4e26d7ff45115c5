// Shows the steps that offline.py packed into the page.
const [main, nav] = ["main", "nav"].map((tag) => document.querySelector(tag));
const guesses = new Map(); // by step; null for “just show the answer”
const STAR_KEY = "* marks an example as ungrammatical.";
const GRID_KEY = `${STAR_KEY} “Derived” means that a theory allows it. ✓ fits the judgement, ✗ does not. Choose a cell to see why.`;
const PICTURE_KEY = [
  "A probe is a word that searches for features. Its goal is the word that it takes them from.",
  "Each arc leads from a head to its dependent. The coloured, numbered arrows are the moves of the search.",
  "Orange and the percentages show where the search's attention is. The bar at the bottom is the default, for when no word will do.",
  "Features in brackets are a probe's own, which the search cannot see.",
  `${STAR_KEY} ✓ means that the model fits the sentence, and ✗ that it does not.`,
  "A slider is a weight: the higher it is, the more the search is drawn that way.",
];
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
  const picture = make("section", { className: "picture", innerHTML: (revealed ? step.after : step.before) ?? "" });
  main.replaceChildren(words, picture);
  if (!revealed) {
    const choices = make("div", { className: "av-controls choices" }, ...step.choices.map((choice) => button(choice, answer(choice))));
    main.append(make("section", {}, choices, button("Just show the answer", answer(null), { className: "quiet" })));
  } else if (step.question) words.append(...explained(step, guesses.get(at)));
  if (step.grid && !revealed) picture.append(sheet(step.grid, []).table);
  else if (step.grid) withGrid(step, picture);
  else if (revealed && step.sweep) withSearch(step, picture);
  else if (revealed && step.readings) withReadings(step, picture);
  if (revealed && step.question && at + 1 < steps.length) picture.append(button("On to the next step", go(at + 1), { className: "onward" }));
  for (const tree of picture.querySelectorAll(".derivation")) tree.scrollLeft = (tree.scrollWidth - tree.clientWidth) / 2;
  words.querySelector(".answer")?.focus();
}

function explained({ answer, warning, explanation, tasks }, guess) {
  const said = guess === answer ? `✓ You are right. The answer: ${answer}.` : `The answer: ${answer}.${guess ? ` You said ${guess}.` : ""}`;
  return [
    make("p", { className: "answer", role: "status", tabIndex: -1 }, said),
    make("p", { className: "warning", hidden: !warning }, warning),
    ...paragraphs(explanation),
    ...tasks.map((task) => make("p", {}, make("b", {}, "Try it. "), task)),
  ];
}

function keyTo(...lines) {
  return make("details", { className: "key" }, make("summary", {}, "Key"), make("ul", {}, ...lines.map((line) => make("li", {}, line))));
}

// Calls `changed` with the name of each setting. It may give other figures to show than the sliders' own.
function sliderPanel({ sliders, leftOut }, changed, prefix = "") {
  const inputs = sliders.map(({ values, start }) => make("input", { type: "range", max: values.length - 1, value: start, oninput: update }));
  const outputs = sliders.map(() => make("output", {}));
  const labels = sliders.map(({ label }, at) => make("label", {}, make("span", {}, prefix + label), inputs[at], outputs[at]));
  const reset = button("Reset", () => (inputs.forEach((input, at) => (input.value = sliders[at].start)), update()));

  function update() {
    const figures = changed(inputs.map((input) => input.value).join());
    inputs.forEach((input, at) => (input.ariaValueText = outputs[at].value = figures?.[at] ?? sliders[at].values[input.value]));
    reset.style.visibility = inputs.every((input, at) => Number(input.value) === sliders[at].start) ? "hidden" : "";
  }
  const panel = make("div", { className: "sliders" }, ...labels, ...(sliders.length ? [reset] : []), make("p", { hidden: !leftOut }, make("small", {}, leftOut)));
  return { panel, update };
}

// Settings that look alike share a picture, so each brings its own model's name.
function play({ pictures, bySetting }, setting, name, cue) {
  player.update({ ...pictures[bySetting[setting]], cue });
  if (name) player.outcome.querySelector(".av-whose").outerHTML = name;
}

function withReadings(step, parent) {
  const table = make("div", {});
  const { panel, update } = sliderPanel(step, (setting) => {
    table.innerHTML = step.readings[setting].html;
    return step.readings[setting].values;
  });
  parent.append(panel, table);
  update();
}

function withSearch(step, parent) {
  const stage = make("div", {});
  const { panel, update } = sliderPanel(step, (setting) => play(step.sweep, setting, step.names[setting]));
  parent.append(panel, stage, keyTo(...PICTURE_KEY));
  player = new Player(stage);
  update();
}

function sheet({ rows, note }, theories, choose) {
  const scores = theories.map(() => make("small", {}));
  const names = theories.map(() => make("span", {}));
  const cells = theories.map((_, column) => rows.map((_, row) => button("", () => choose(row, column))));
  const head = make("tr", {}, make("th", {}), make("th", {}, "Example"), ...names.map((name, column) => make("th", {}, name, scores[column])));
  const body = rows.map(([number, words], row) =>
    make("tr", {}, make("th", { scope: "row" }, number), make("td", { innerHTML: words }), ...cells.map((column) => make("td", {}, column[row]))),
  );
  const table = make("table", { className: "av-table" }, make("thead", {}, head), make("tbody", {}, ...body));
  table.style.setProperty("--theories", theories.length);
  table.style.setProperty("--abreast", theories.length === 4 ? 2 : Math.min(theories.length, 3) || 1);
  const said = make("p", {}, make("small", {}, `${theories.length ? GRID_KEY : STAR_KEY} ${note}`));
  return { table: make("div", { className: "av-set" }, make("div", { className: "av-sheet" }, table), said), names, scores, cells };
}

function withGrid(step, parent) {
  const { grid } = step;
  let [row, column] = [0, grid.moved];
  const [telling, heading, stage] = [0, 1, 2].map(() => make("div", {}));
  const { panel, update } = sliderPanel(step, redraw, `${grid.theories[grid.moved]}: `);
  const drawn = sheet(grid, grid.theories, choose);

  function choose(...chosen) {
    [row, column] = chosen;
    update();
    if (heading.getBoundingClientRect().top > innerHeight - 120) heading.scrollIntoView({ block: "center" });
  }

  function redraw(setting) {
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
    const own = column === grid.moved ? setting : "";
    play(grid.sweeps[column][row], own, own && step.names[own], `${row} ${column}`);
  }
  telling.className = "av-telling";
  telling.onclick = ({ target }) => target.dataset.pick && choose(Number(target.dataset.pick), column);
  parent.append(drawn.table, panel, telling, heading, stage, keyTo(...PICTURE_KEY));
  player = new Player(stage);
  update();
}

unpack().then((steps) => {
  const open = () => show(steps, Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), steps.length) - 1);
  onhashchange = () => (open(), scrollTo(0, 0));
  open();
});
