// Keeps a click from overtaking what came before it, and a double click from counting twice.
const REPEATABLE = '[class*="st-key-repeats"], [data-repeats], .av-pages, .av-player .av-controls, .js-plotly-plot';
const REACHES_PYTHON = '[data-testid="stButton"] button, [data-testid="stHeader"] a, [data-testid*="stTopNav"] a';

// A button that is clicked many times over reports to the bridge, whose channel loses and merges nothing.
const repeatsAs = (target) =>
  [...(target.closest('[class*="st-key-repeats"]')?.classList ?? [])].find((name) => name.startsWith("st-key-"));

function guardClicks() {
  const held = [];
  let released = null;

  function mustWait(target) {
    const own = repeatsAs(target) && shared.mounted.get("browser_bridge");
    return [...shared.mounted.values()].some((part) => part !== own && part.root.isConnected && !part.channel.idle);
  }

  function release() {
    if (!mustWait(held[0])) {
      released = held.shift();
      released.click();
      released = null;
    }
    if (held.length) setTimeout(release, 20);
  }

  function check(event) {
    const target = event.target.closest?.("button, a, [data-pick]");
    if (!target) return;
    const swallow = () => (event.preventDefault(), event.stopImmediatePropagation());
    // By the second click, something else may lie under the pointer.
    if (event.detail > 1 && !target.closest(REPEATABLE)) return swallow();
    if (!target.matches(REACHES_PYTHON) || event.ctrlKey || event.metaKey) return;
    for (const part of shared.mounted.values()) part.view.finish?.();
    const button = repeatsAs(target);
    const bridge = shared.mounted.get("browser_bridge");
    if (target !== released && (held.length || mustWait(target))) {
      swallow();
      if (!held.length) setTimeout(release, 20);
      if (button || !held.includes(target)) held.push(target);
    } else if (button && bridge) {
      swallow();
      bridge.channel.send({ type: "click", button });
    }
  }
  document.addEventListener("click", check, true);
  document.body.classList.add("av-counts-clicks");
}

