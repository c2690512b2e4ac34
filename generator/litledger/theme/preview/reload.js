// Under `litledger serve`, load the page again once the site has changed.

const RETRY_MS = 1000;
const version = new URL(import.meta.url).search.slice(1);
let listening = new AbortController();

/** The server answers when there is another version, or else after a while. @param {AbortSignal} signal */
async function listen(signal) {
  while (!signal.aborted) {
    try {
      const response = await fetch(new URL(`next?${version}`, import.meta.url), { signal });
      if (!response.ok) throw new Error(response.statusText);
      if ((await response.text()) !== version) return location.reload();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS)); // The server may be started again.
    }
  }
}

// A browser allows six connections to a host, so hidden tabs hold none.
function listenWhileSeen() {
  listening.abort();
  listening = new AbortController();
  if (!document.hidden) listen(listening.signal);
}

document.addEventListener("visibilitychange", listenWhileSeen);
listenWhileSeen();
