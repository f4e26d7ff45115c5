// On every page, unseen: see browser_bridge.py.
const PREFIX = "agreeviz tree ";

// Streamlit puts an open menu at the end of the page, dozens of tab stops from its button.
function tabIntoMenu(event) {
  const menu = document.querySelector("[data-testid=stPopoverBody]");
  if (event.key !== "Tab" || event.shiftKey || !menu || !event.target.closest("[data-testid=stPopover]")) return;
  const controls = [...menu.querySelectorAll("button, input, textarea")];
  const first = controls.find((control) => control.tabIndex >= 0 && !control.disabled && control.checkVisibility());
  first?.focus();
  if (first) event.preventDefault();
}

function toPython(event) {
  shared.mounted.get("browser_bridge")?.channel.send(event, event.type);
}

// Escape first closes whatever menu is open, so this looks before Streamlit does.
function escapeFromPresenting(event) {
  if (event.key !== "Escape" || !document.querySelector(".av-presenting")) return;
  if (!document.querySelector("[data-testid=stPopoverBody]")) toPython({ type: "stop presenting" });
}

if (!shared.guarded) {
  shared.guarded = true;
  guardAddress(() => toPython({ type: "awake" }));
  guardClicks();
  guardTyping();
  document.addEventListener("keydown", tabIntoMenu);
  addEventListener("keydown", escapeFromPresenting, true);
}

export default component(
  class {
    constructor(root) {
      this.warning = root.appendChild(element("p", { role: "alert", className: "av-warning", hidden: true }));
    }

    update({ trees, file }) {
      if (file) saveOnce(file);
      if (trees) this.store(trees);
    }

    // `trees` is by key, with null for a deleted one. Only changes are written, so another tab's work is safe.
    store(trees) {
      try {
        if (!shared.written) {
          shared.written = {};
          const kept = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
          const unknown = kept.map(([key, text]) => [key.slice(PREFIX.length), text]).filter(([key]) => !(key in trees));
          if (unknown.length) toPython({ type: "restore", trees: Object.fromEntries(unknown) });
        }
        for (const [key, text] of Object.entries(trees)) {
          if (text === shared.written[key]) continue;
          if (text === null) localStorage.removeItem(PREFIX + key);
          else localStorage.setItem(PREFIX + key, text);
          shared.written[key] = text;
        }
      } catch {
        this.warning.textContent = "This browser cannot keep your trees. Download them on the Build page before you leave.";
        this.warning.hidden = !Object.keys(trees).length;
      }
    }
  },
);
