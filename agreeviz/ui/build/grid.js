// The tree as a table of CoNLL-U columns.
const COLUMNS = ["form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"];

export default component(
  class {
    constructor(root, channel) {
      Object.assign(this, { root, channel });
      root.className = "av-panel av-grid av-rows";
      this.problem = root.appendChild(element("p", { className: "av-problem" }));
      this.sheet = root.appendChild(element("div"));
    }

    update({ drawing, words, refusal }) {
      if (!this.channel.idle) return;
      const cell = (word, name) => {
        const send = (value) => this.channel.send({ type: "column", drawing, word: word.id, name, value });
        const shown = name === "head" && word.deprel === "_" ? "_" : word[name];
        const field = textField(`${name.toUpperCase()} of word ${word.id}`, shown, send).control;
        return element("td", { className: `av-${name}` }, field);
      };
      const header = element("tr", {}, ...["id", ...COLUMNS].map((name) => element("th", {}, name.toUpperCase())));
      const rows = words.map((word) => element("tr", {}, element("td", {}, word.id), ...COLUMNS.map((name) => cell(word, name))));
      this.problem.textContent = refusal;
      redrawFields(this.sheet, [element("table", { className: "av-table" }, header, ...rows)]);
    }
  },
);
