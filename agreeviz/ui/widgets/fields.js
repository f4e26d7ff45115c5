// Labelled controls for editing a word. Each has a data-field, by which it is known again in a redraw.
const OTHER = "\u0000other";

function labelled(label, control) {
  control.dataset.field = label;
  control.setAttribute("aria-label", label);
  return element("label", { className: "av-field" }, element("small", {}, label), control);
}

function textField(label, value, onChange) {
  const input = element("input", { type: "text", value, autocomplete: "off", spellcheck: false });
  input.oninput = ({ target }) => {
    target.typing = true;
  };
  input.onchange = ({ target }) => {
    target.typing = false;
    onChange(target.value);
  };
  input.onblur = ({ target }) => {
    target.typing = false;
  };
  return labelled(label, input);
}

// A list that also takes a new value, unless it is `closed`.
function listField(label, options, value, onChange, closed = false) {
  const known = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  const all = closed ? known : [...known, [OTHER, "other…"]];
  const select = element("select", {}, ...all.map(([option, text]) => new Option(text, option)));
  select.value = value;
  select.onchange = ({ target }) => {
    if (target.value !== OTHER) return onChange(target.value);
    const box = textField(label, "", onChange);
    target.parentElement.replaceWith(box);
    box.control.focus();
    box.control.typing = true;
  };
  return labelled(label, select);
}

function caseField(word, offered, onChange) {
  const written = ["", word.Case ? "as written" : `${word.caseInUse ?? "no Case"}, as written`];
  return listField("Case", [written, ...offered.Case.slice(1)], word.Case, onChange);
}

function judgementField(value, onChange) {
  const marks = [["", "grammatical"], ["*", "* ungrammatical"], ["?", "? doubtful"], ["??", "?? very doubtful"],
    ["%", "% for some speakers"], ["#", "# odd in meaning"]];
  return listField("Judgement", marks, value, onChange, true);
}

function actionButton(label, onclick, more = {}) {
  return element("button", { type: "button", onclick, "data-field": label, ...more }, label);
}

// Updates the controls that are there instead of replacing them, which would cut off typing, close an open
// list, or lose a click between press and release.
function redrawFields(parent, children) {
  const controlsOf = (root) => [...root.querySelectorAll("[data-field]")];
  const [olds, news] = [controlsOf(parent), controlsOf(element("div", {}, ...children))];
  const names = (controls) => controls.map((control) => control.dataset.field).join();
  const active = olds.find((control) => control === document.activeElement);
  parent.postponed = null;
  if (olds.length && names(olds) === names(news)) return olds.forEach((old, at) => updateControl(old, news[at]));
  if (active?.typing) {
    parent.postponed = () => redrawFields(parent, children);
    return active.addEventListener("blur", () => setTimeout(() => parent.postponed?.()), { once: true });
  }
  parent.replaceChildren(...children);
  const again = news.find((control) => control.dataset.field === active?.dataset.field);
  again?.focus({ preventScroll: true });
  if (again?.type === "text" && active.type === "text") again.setSelectionRange(active.selectionStart, active.selectionEnd);
}

function updateControl(old, fresh) {
  if (old.typing) return; // it keeps its handler too, which names the word that the text is for
  if (old.tagName !== fresh.tagName) {
    const focused = old === document.activeElement;
    old.replaceWith(fresh);
    if (focused) fresh.focus({ preventScroll: true });
    return;
  }
  const { value, disabled, onchange, onclick } = fresh;
  if (old.innerHTML !== fresh.innerHTML) old.innerHTML = fresh.innerHTML;
  if (old.value !== value) old.value = value;
  Object.assign(old, { disabled, onchange, onclick });
}
