"use strict";
// Starts the service worker and tells it what to save. Over plain HTTP browsers have neither it nor caches.

if (navigator.serviceWorker && window.caches) {
  const { worker, person } = document.currentScript.dataset;
  const cache = `saved:${person}`;
  const list = document.querySelector("link[rel=saved-pages]")?.href;
  let timer;

  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => (await navigator.serviceWorker.ready).active.postMessage({ cache, list }), 1000);
  };

  caches.keys().then((names) => names.filter((name) => name.startsWith("saved:") && name !== cache).forEach((name) => caches.delete(name)));
  navigator.serviceWorker.register(worker).catch(() => {}); // a private window may refuse
  if (![null, person].includes(localStorage.getItem("notified"))) {
    // Whoever turned notifications on is not the one who is signed in.
    navigator.serviceWorker.ready.then(({ active }) => {
      active.postMessage("stop-notifying");
      localStorage.removeItem("notified");
    });
  }
  if (person && list) {
    saveSoon();
    addEventListener("online", saveSoon);
    const redrawn = ({ addedNodes }) => [...addedNodes].some(({ id }) => id === "page" || id === "table");
    new MutationObserver((changes) => changes.some(redrawn) && saveSoon()).observe(document.body, { childList: true, subtree: true });
  }
}

for (const time of document.querySelectorAll("#saved-copy time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  // A reload keeps its place on the page, which would push the notice out of sight.
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") addEventListener("pageshow", () => setTimeout(scrollTo, 0, 0, 0));
  // It is live once its poll hears that there is no news. News would redraw it.
  addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && time.closest("#saved-copy").remove());
}
