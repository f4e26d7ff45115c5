// On every page, unseen. It carries the link to the address (see channel.js), and keeps
// a visitor's trees in their browser.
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

export default component(
  class {
    constructor(root, channel) {
      this.channel = channel;
      this.warning = root.appendChild(element("p", { role: "alert", className: "av-warning", hidden: true }));
      document.addEventListener("keydown", tabIntoMenu);
    }

    close() {
      document.removeEventListener("keydown", tabIntoMenu);
    }

    // `trees` is by key, with null for a deleted one. Only changes are written, so another tab's work is safe.
    update({ restoring, trees }) {
      try {
        if (restoring && this.channel.idle) {
          const kept = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
          this.channel.send({ trees: Object.fromEntries(kept.map(([key, text]) => [key.slice(PREFIX.length), text])) });
        }
        const written = (window.agreevizTrees ??= {});
        for (const [key, text] of Object.entries(trees)) {
          if (text === written[key]) continue;
          if (text === null) localStorage.removeItem(PREFIX + key);
          else localStorage.setItem(PREFIX + key, text);
          written[key] = text;
        }
      } catch {
        this.warning.textContent = "This browser cannot keep your trees. Download them on the Build page before you leave.";
        this.warning.hidden = !Object.keys(trees).length;
      }
    }
  },
);
