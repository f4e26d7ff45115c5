// Keeps a click from overtaking what came before it, and a double click from counting twice.
const REPEATABLE = '[class*="st-key-repeats"], [data-repeats], .av-pages, .av-player .av-controls, .js-plotly-plot';
const REACHES_PYTHON = '[data-testid="stButton"] button, [data-testid="stHeader"] a, [data-testid*="stTopNav"] a';

function guardClicks() {
  let held = null;
  function check(event) {
    const target = event.target.closest?.("button, a, [data-pick]");
    if (!target) return;
    const swallow = () => (event.preventDefault(), event.stopImmediatePropagation());
    // By the second click, something else may lie under the pointer.
    if (event.detail > 1 && !target.closest(REPEATABLE)) return swallow();
    if (!target.matches(REACHES_PYTHON) || event.ctrlKey || event.metaKey) return;
    const parts = [...shared.mounted.values()];
    for (const part of parts) part.view.finish?.();
    const busy = () => parts.some((part) => part.root.isConnected && !part.channel.idle);
    if (!busy()) return;
    swallow();
    clearInterval(held);
    held = setInterval(() => {
      if (busy()) return;
      clearInterval(held);
      target.click();
    }, 20);
  }
  document.addEventListener("click", check, true);
}

