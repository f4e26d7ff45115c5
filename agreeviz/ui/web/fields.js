// Labelled controls for editing a word. Each has a data-field, by which focus survives a redraw.
const OTHER = "\u0000other";

function labelled(label, control) {
  control.dataset.field = label;
  control.setAttribute("aria-label", label);
  return element("label", { className: "av-field" }, element("small", {}, label), control);
}

function textField(label, value, onChange) {
  const input = element("input", { type: "text", value, autocomplete: "off", spellcheck: false });
  input.onchange = () => onChange(input.value);
  return labelled(label, input);
}

// A list that also takes a new value, unless it is `closed`.
function listField(label, options, value, onChange, closed = false) {
  const known = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  const all = closed ? known : [...known, [OTHER, "other…"]];
  const select = element("select", {}, ...all.map(([option, text]) => new Option(text, option)));
  select.value = value;
  select.onchange = () => {
    if (select.value !== OTHER) return onChange(select.value);
    const typing = textField(label, "", onChange);
    select.parentElement.replaceWith(typing);
    typing.control.focus();
  };
  return labelled(label, select);
}

function caseField(word, offered, onChange) {
  const written = ["", word.Case ? "as written" : `${word.caseInUse ?? "no Case"}, as written`];
  return listField("Case", [written, ...offered.Case.slice(1)], word.Case, onChange);
}

function actionButton(label, onclick, more = {}) {
  return element("button", { type: "button", onclick, "data-field": label, ...more }, label);
}

// Redraws without losing the focus, or what is being typed but was not sent yet.
function keepingFocus(root, redraw) {
  const active = root.contains(document.activeElement) ? document.activeElement : null;
  const draft = active?.dirty ? active.value : null;
  if (active) active.onchange = null;
  redraw();
  const again = active?.dataset.field && root.querySelector(`[data-field="${CSS.escape(active.dataset.field)}"]`);
  if (again && draft !== null && again.type === "text") {
    Object.assign(again, { value: draft, dirty: true });
    // A value set by script fires no change event.
    again.onblur = () => again.dirty && again.onchange?.();
    again.onkeydown = (event) => event.key === "Enter" && again.onblur();
  }
  again?.focus({ preventScroll: true });
  root.oninput = (event) => (event.target.dirty = event.target.type === "text");
  root.onchange = (event) => (event.target.dirty = false);
}
