// The player, reporting the user's step and probe to Python. In Explore it also changes a word in place.
export default component(
  class extends Player {
    constructor(root, channel) {
      super(root, (event) => channel.send({ ...event, cue: this.data.cue }, event.type));
      this.channel = channel;
      this.change = actionButton("Change a word", () => this.edit(this.editing ? null : this.firstNominal));
      this.fields = element("div", { className: "av-fields", role: "group", "aria-label": "Change a word" });
      this.fit.after(this.change);
      this.controls.after(this.fields);
    }

    get firstNominal() {
      const { words } = this.data.editable;
      return (words.find((word) => word.deprel === "obj") ?? words.find((word) => word.caseInUse) ?? words[0]).id;
    }

    update(data) {
      if (data.cue !== this.data?.cue) this.editing = null;
      super.update(data, this.channel.idle);
      this.change.hidden = !data.editable;
      const fields = JSON.stringify([this.editing, data.editable]);
      if (!this.channel.idle) return;
      if (fields !== this.drawnFields) this.edit(this.editing);
      this.drawnFields = fields;
    }

    finish() {
      if (this.timer) this.pause();
    }

    choose(target) {
      const word = Number(target.closest("[data-word]")?.dataset.word);
      if (word && this.data.editable && (this.editing || !this.data.probes.includes(word))) this.edit(word);
      else super.choose(target);
    }

    edit(id) {
      const { words, offered, judgement } = this.data.editable || {};
      const word = words?.[id - 1];
      this.editing = word?.id;
      this.fields.hidden = !word;
      this.change.setAttribute("aria-pressed", Boolean(word));
      if (!word) return;
      const { cue } = this.data;
      const set = (name) => (value) => this.channel.send({ type: "feature", cue, word: id, name, value });
      const choices = words.map((other) => [String(other.id), `${other.id} ${other.form}`]);
      redrawFields(this.fields, [
        listField("Word", choices, String(id), (chosen) => this.edit(Number(chosen)), true),
        caseField(word, offered, set("Case")),
        ...word.agreement.map(({ name, feature, value }) => listField(name, offered[feature], value, set(name))),
        judgementField(judgement, (value) => this.channel.send({ type: "star", cue, value })),
      ]);
    }
  },
);
