// The address is made from the tab's state. channel.js writes it; this keeps it through navigation, reloads and sleep.
function guardAddress(wake) {
  // Streamlit empties the query when the page changes, and adds a step to the history for doing so.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const { pathname } = new URL(url, location.href);
    if (pathname !== location.pathname) push(state, title, pathname + location.search);
  };

  // Tells the next page, if it has this very address, which state to carry on with: see visits.py.
  // A reload asks for the address as it was at its start, and an answer may change it before the page goes.
  let reloaded = null;
  addEventListener("beforeunload", () => (reloaded = location.search));
  addEventListener("pagehide", () => {
    if (!shared.address) return;
    const link = new URLSearchParams(reloaded ?? location.search).get("link") ?? "";
    document.cookie = `agreeviz-left-${shared.address.state}=.${link.slice(-12)}; max-age=120; path=/; samesite=lax`;
    for (const part of shared.mounted.values()) part.leave();
  });

  // After a sleep the server may have dropped the session. Its answer shows that before a click is lost on it.
  const app = document.querySelector("[data-testid=stApp]");
  new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && wake()).observe(app, {
    attributeFilter: ["data-test-connection-state"],
  });
}

