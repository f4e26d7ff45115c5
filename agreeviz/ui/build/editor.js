// The tree as a picture to draw arcs on, with the selected word's fields. Python makes every edit.
const NOMINAL = ["NOUN", "PROPN", "PRON"];

// The browser's arrow keys pass over a disabled option. At one that is refused they would stick.
function disabling(field, values) {
  for (const option of field.control.options) option.disabled = values.includes(option.value) && !option.selected;
  return field;
}

function below(words, { id }) {
  return words.filter((word) => word.head === id).flatMap((word) => [String(word.id), ...below(words, word)]);
}

export default component(
  class {
    constructor(root, channel) {
      Object.assign(this, { root, channel });
      root.className = "av-panel av-editor";
      this.tools = element("div", { className: "av-controls" });
      this.stage = element("div", { className: "av-stage" });
      this.hint = element("p", { className: "av-hint", role: "status" });
      this.fields = element("div", { className: "av-fields" });
      root.append(this.tools, this.stage, this.hint, this.fields);
      this.stage.onpointerdown = (event) => (this.pressed = this.wordAt(event));
      this.stage.onpointermove = (event) => this.drag(event);
      this.stage.onpointerup = (event) => this.release(event);
      this.stage.onpointerleave = this.stage.onpointercancel = () => this.endDrag();
      this.stage.onkeydown = (event) => this.key(event);
      this.onUndoKey = (event) => this.undoKey(event);
      document.addEventListener("keydown", this.onUndoKey);
    }

    close() {
      document.removeEventListener("keydown", this.onUndoKey);
    }

    send(type, more = {}) {
      this.head = null;
      this.channel.send({ type, drawing: this.data.drawing, word: this.selected, ...more });
    }

    update(data) {
      // Events name the drawing on screen, so that changes only together with the screen.
      if (!this.channel.idle && this.data) return;
      if (data.drawing !== this.data?.drawing) this.head = null;
      this.data = data;
      this.selected = data.selected;
      if (data.svg !== this.svg) {
        const focused = this.stage.contains(document.activeElement);
        this.stage.innerHTML = this.svg = data.svg;
        this.stage.querySelector("svg").setAttribute("role", "group");
        for (const node of this.stage.querySelectorAll("[data-node]")) {
          node.setAttribute("role", "button");
          node.setAttribute("aria-label", `Word ${node.dataset.node}, ${data.words[node.dataset.node - 1].form}`);
        }
        if (focused) this.focusAfterDraw = true;
      }
      this.draw();
      if (this.selected !== this.scrolledTo) this.scrollToSelected();
    }

    // In Hebrew or Urdu the first word is at the far right.
    scrollToSelected() {
      const [word, room] = [this.node(this.selected), this.stage].map((part) => part.getBoundingClientRect());
      this.stage.scrollLeft += Math.max(word.right + 8 - room.right, 0) + Math.min(word.left - 8 - room.left, 0);
      this.scrolledTo = this.selected;
    }

    node(id) {
      return this.stage.querySelector(`[data-node="${id}"]`);
    }

    wordAt(event) {
      return Number(document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-node]")?.dataset.node);
    }

    // The first of two clicks names the head and the second its dependent.
    click(id) {
      const head = this.head;
      this.selected = id;
      if (head && head !== id) this.send("attach", { head });
      else {
        this.send("select");
        this.head = head ? null : id;
      }
      this.data.refusal = "";
      this.draw();
    }

    drag(event) {
      if (!this.pressed || this.wordAt(event) === this.pressed) return;
      const svg = this.stage.querySelector("svg");
      const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const from = this.node(this.pressed).getBBox();
      const x = from.x + from.width / 2;
      const path = `M${x} ${from.y}Q${(x + to.x) / 2} ${from.y - 60} ${to.x} ${to.y}`;
      svg.querySelector(".overlay").innerHTML = `<path class="flow lane0" stroke-width="3" d="${path}"/>`;
    }

    release(event) {
      const [from, to] = [this.pressed, this.wordAt(event)];
      this.endDrag();
      if (from && to && from !== to) this.head = from;
      if (from && to) this.click(to);
    }

    endDrag() {
      this.pressed = null;
      this.stage.querySelector(".overlay").innerHTML = "";
    }

    key(event) {
      const towards = { ArrowLeft: -1, ArrowRight: 1 }[event.key] * (this.data.mirrored ? -1 : 1);
      const focused = Number(event.target.dataset.node);
      if (!focused) return;
      if (towards && event.shiftKey) this.send("move", { word: focused, by: towards });
      else if (towards) this.step(focused + towards);
      else if (event.key === "Enter" || event.key === " ") this.click(focused);
      else if (event.key === "Delete") this.send("delete", { word: focused });
      else if (event.key === "Escape") {
        this.head = null;
        this.draw();
      } else return;
      event.preventDefault();
    }

    step(id) {
      if (!this.node(id)) return;
      const { head } = this;
      this.selected = id;
      this.send("select");
      this.head = head;
      this.draw();
      this.node(id).focus();
    }

    undoKey(event) {
      const key = event.key.toLowerCase();
      const typing = event.target.matches("textarea, input[type=text]");
      if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      this.send(key === "y" || event.shiftKey ? "redo" : "undo");
    }

    draw() {
      const { data } = this;
      for (const node of this.stage.querySelectorAll("[data-node]")) {
        const id = Number(node.dataset.node);
        node.setAttribute("aria-pressed", id === this.selected);
        node.setAttribute("tabindex", id === this.selected ? 0 : -1);
        node.classList.toggle("av-head", id === this.head);
      }
      if (this.focusAfterDraw) this.node(this.selected).focus();
      this.focusAfterDraw = false;
      const armed = this.head && `Now click a dependent of “${data.words[this.head - 1].form}”. Esc cancels.`;
      const usual = "Click a head and then its dependent, or drag between them. By keyboard: arrows and Enter.";
      this.hint.textContent = data.refusal || armed || usual;
      this.hint.classList.toggle("av-problem", Boolean(data.refusal));
      redrawFields(this.tools, this.buttons());
      redrawFields(this.fields, this.wordFields(data.words[this.selected - 1]));
    }

    buttons() {
      const { data } = this;
      const action = (label, type, more, look) => actionButton(label, () => this.send(type, more), look);
      return [
        action("Undo", "undo", {}, { disabled: !data.canUndo, title: "Ctrl+Z", "data-repeats": "" }),
        action("Redo", "redo", {}, { disabled: !data.canRedo, title: "Ctrl+Shift+Z", "data-repeats": "" }),
        action("Guess the arcs", "guess", {}, { disabled: !data.loose }),
        action("Add a word", "insert", {}, { title: "After the selected word" }),
        action("Delete word", "delete", {}, { title: "Delete" }),
        action("Move earlier", "move", { by: -1 }, { title: "Shift and an arrow key", "data-repeats": "" }),
        action("Move later", "move", { by: 1 }, { title: "Shift and an arrow key", "data-repeats": "" }),
      ];
    }

    wordFields(word) {
      const { offered, words, translation, judgement, drawing } = this.data;
      const setter = (type) => (name) => (value) => this.send(type, { drawing, word: word.id, name, value });
      const [column, feature, comment] = ["column", "feature", "comment"].map(setter);
      const yesOrNo = (label, yes, [on, off], name, texts = ["yes", "no"]) =>
        listField(label, [[on, texts[0]], [off, texts[1]]], yes ? on : off, feature(name), true);
      const cyclic = below(words, word);
      const named = ({ id, form }) => `${id} ${form}${cyclic.includes(String(id)) ? " (under this word)" : ""}`;
      const others = words.filter((other) => other !== word).map((other) => [String(other.id), named(other)]);
      const heads = [["_", "not attached"], ["0", "none: the root"], ...others];
      const verbal = word.upos === "VERB" || word.upos === "AUX";
      const host = NOMINAL.includes(word.upos) && word.deprel.startsWith("compound");
      return [
        textField("Word", word.form, column("form")),
        textField("Gloss", word.Gloss, feature("Gloss")),
        listField("Part of speech", offered.upos, word.upos, column("upos")),
        disabling(listField("Head", heads, word.deprel === "_" ? "_" : String(word.head), column("head"), true), cyclic),
        disabling(listField("Relation", offered.deprel, word.deprel, column("deprel")), word.head ? ["_", "root"] : []),
        verbal ? listField("Verb form", offered.VerbForm, word.VerbForm, feature("VerbForm")) : caseField(word, offered, feature("Case")),
        ...["Gender", "Number", "Person", "NounClass"].map((name) => listField(name, offered[name], word[name], feature(name))),
        yesOrNo("Probes", word.probe, ["Yes", "No"], "Probe"),
        word.VerbForm === "Inf" && yesOrNo("Long-distance flag", word.LDA === "Yes", ["Yes", ""], "LDA"),
        host && yesOrNo("Host noun", word.caseInUse, ["Nom", "None"], "Case", ["agreeing", "inert"]),
        textField("All features", word.feats === "_" ? "" : word.feats, column("feats")),
        textField("Translation", translation, comment("text_en")),
        judgementField(judgement, comment("judgement")),
      ].filter(Boolean);
    }
  },
);
