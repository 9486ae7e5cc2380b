"use strict";
// The hall's TV: keeping up with the server, and paging through what does not fit.

const POLL_MS = 3000;
const PATIENCE_MS = 10000;
const PAGE_MS = 10000;
const POINTER_MS = 4000;

const byId = (id) => document.getElementById(id);
let turned = 0; // counted apart from the lists, so that a redraw does not go back to their first pages

function showPage(list) {
  const items = [...list.children];
  const showOnly = (shown) => items.forEach((item) => (item.hidden = !shown.includes(item)));
  const pages = [];
  for (let rest = items; rest.length; rest = rest.slice(pages.at(-1).length)) {
    showOnly(rest);
    const floor = list.getBoundingClientRect().bottom + 1;
    const over = rest.findIndex((item) => item.getBoundingClientRect().bottom > floor);
    pages.push(over < 0 ? rest : rest.slice(0, over || 1));
  }
  const page = turned % pages.length;
  showOnly(pages[page]);
  list.parentElement.querySelector("[data-page]").textContent = pages.length > 1 ? `${page + 1}/${pages.length}` : "";
}

const layOut = () => document.querySelectorAll("[data-paged]").forEach(showPage);

function redraw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("tv");
  if (!fresh) throw new Error("Something else answered, such as a Wi-Fi sign-in page.");
  const known = new Set([...document.querySelectorAll(".table")].map((table) => table.textContent));
  for (const table of fresh.querySelectorAll(".table")) table.classList.toggle("fresh", !known.has(table.textContent));
  byId("tv").replaceWith(fresh);
  layOut();
}

async function ask() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const headers = { "X-Version": byId("tv").dataset.edition };
  const reply = await fetch(location.href, { headers, cache: "no-store", signal: patience.signal });
  if (reply.status === 404) {
    byId("tv").replaceChildren();
    byId("tv").dataset.edition = "";
  } else if (reply.status !== 204) {
    redraw(await reply.text());
  }
  byId("gone").hidden = reply.status !== 404;
}

async function poll() {
  if (!document.hidden) byId("offline").hidden = await ask().then(() => true, () => false);
  setTimeout(poll, POLL_MS);
}

let resting;
function showControls() {
  document.body.classList.add("pointing");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.remove("pointing"), POINTER_MS);
}

// Browsers grant it over HTTPS only, and take it back whenever the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen?.() : document.documentElement.requestFullscreen?.()));
for (const type of ["pointermove", "pointerdown"]) addEventListener(type, showControls);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", layOut);
document.fonts.addEventListener("loadingdone", layOut);
setInterval(() => {
  turned += 1;
  layOut();
}, PAGE_MS);

layOut();
document.fonts.ready.then(layOut);
showControls();
stayAwake();
setTimeout(poll, POLL_MS);
