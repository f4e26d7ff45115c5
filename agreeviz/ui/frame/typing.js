// Text reaches Python when its box is left. Until then it is kept here, so that a reload does not lose it.
const UNSENT = "agreeviz unsent text";
const BOXES = "textarea[aria-label], input[type=text][aria-label]:not([role=combobox])";

function guardTyping() {
  let box = null;
  document.addEventListener("input", (event) => (box = event.target.matches(BOXES) ? event.target : null), true);
  document.addEventListener("keydown", (event) => event.key === "Enter" && box?.type === "text" && (box = null), true);
  addEventListener("pagehide", () => {
    if (!box || box !== document.activeElement) return;
    sessionStorage[UNSENT] = JSON.stringify([location.pathname, box.ariaLabel, box.value, Date.now()]);
  });

  const [path, label, text, when] = JSON.parse(sessionStorage[UNSENT] ?? "[]");
  sessionStorage.removeItem(UNSENT);
  if (path !== location.pathname || Date.now() - when > 120000) return;
  // The box may be in a menu that the user has yet to open.
  const watcher = new MutationObserver(restore);
  function restore() {
    const again = [...document.querySelectorAll(BOXES)].find((other) => other.ariaLabel === label);
    if (!again || location.pathname !== path) return;
    watcher.disconnect();
    if (again.value === text) return;
    again.focus();
    again.select();
    document.execCommand("insertText", false, text); // counts as typing, which setting the value does not
  }
  watcher.observe(document.body, { childList: true, subtree: true });
  restore();
}

