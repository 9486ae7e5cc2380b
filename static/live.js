"use strict";
// A campaign's pages: polling for news, and what survives a redraw.

const POLL_MS = 5000;
const MOST_PARTS = 100; // a header has its limits
const SOON_MS = 700; // everyone is ready, so news is a moment away

function editing() {
  const typing = document.activeElement?.matches("#page :is(input:not([readonly], [type=radio], [type=checkbox]), select, textarea)");
  return typing || [...document.querySelectorAll("#page form:is([data-edited=''], .htmx-request)")].some((form) => form.getClientRects().length && !form.closest("details:not([open])"));
}

let timer;
let hurried = 0;
function schedulePoll() {
  clearTimeout(timer);
  const soon = document.getElementById("poll").hasAttribute("data-soon");
  hurried = soon ? hurried + 1 : 0;
  timer = setTimeout(poll, soon && hurried < 6 ? SOON_MS : POLL_MS);
}

function poll() {
  if (!document.hidden && !editing()) htmx.trigger("#poll", "poll");
  schedulePoll();
}

function countShares() {
  for (const box of document.querySelectorAll("[data-allocate]")) {
    const spent = [...box.querySelectorAll("input")].reduce((sum, input) => sum + Number(input.value), 0);
    box.closest("form").querySelector("[data-left]").textContent = box.dataset.allocate - spent;
  }
}

function localTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll(".feed time")) time.textContent = new Date(time.dateTime).toLocaleString([], style);
}

let folds = new Map();
let scrolled = [];
let newQuestion = false;

function drawn() {
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  document.querySelectorAll("#page .scroll").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
  if (newQuestion) scrollTo(0, 0);
  // An earlier reply has taken away a part that this one counted on.
  if (document.querySelector("#page [hx-preserve]:empty")) htmx.ajax("GET", location.href.split("#")[0], { source: "#page" });
  countShares();
  localTimes();
  schedulePoll();
}

// The server leaves out the parts that are on the page already. One that has been typed in or sent is drawn afresh.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target?.id !== "page") return;
  const typedIn = (part) => [...part.querySelectorAll("input, select, textarea")].some(wasTyped);
  const kept = [...document.querySelectorAll("#page [data-part]")].filter((part) => !part.contains(detail.elt) && !part.querySelector(".refusal") && !typedIn(part));
  detail.headers["X-Parts"] = kept.slice(0, MOST_PARTS).map((part) => part.dataset.part).join();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const source = detail.requestConfig.elt;
  if (!detail.shouldSwap) return;
  if (source.id === "poll" && (editing() || !source.isConnected)) {
    detail.shouldSwap = false;
  } else if (detail.target.id === "page") {
    detail.target = document.getElementById("page"); // an earlier reply may have redrawn it
    const stays = (fold) => !fold.contains(source) || fold.hasAttribute("data-stays-open");
    folds = new Map([...document.querySelectorAll("#page details[id]")].filter(stays).map((fold) => [fold.id, fold.open]));
    // A form that is kept belongs to the new drawing, so sending it is a new input.
    for (const nonce of document.querySelectorAll("[data-part] form:not([data-edited]) [name=_nonce]")) if (nonce.form !== source) nonce.value = Math.random();
    scrolled = [...document.querySelectorAll("#page .scroll")].map((box) => box.scrollLeft);
    newQuestion = detail.requestConfig.verb === "post" && Boolean(source.closest("#prompt, .report") || source.matches("[data-to-top]"));
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "page" && drawn());

document.addEventListener("input", countShares);

document.addEventListener("click", ({ target }) => {
  const stepper = target.closest("[data-step]");
  if (!stepper) return;
  const input = stepper.parentElement.querySelector("input");
  input.stepUp(Number(stepper.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

document.addEventListener("click", ({ target }) => {
  const fold = document.getElementById(target.closest("[data-unfold]")?.dataset.unfold);
  if (fold) Object.assign(fold, { open: true }).scrollIntoView();
});

// htmx boosts no link inside an SVG.
document.addEventListener("click", (event) => {
  const block = event.target.closest("[data-in-place] a");
  if (!block) return;
  event.preventDefault();
  history.replaceState(null, "", block.getAttribute("href"));
  htmx.ajax("GET", location.href, { source: "#page" });
});

for (const type of ["visibilitychange", "taps:sent"]) document.addEventListener(type, poll);
drawn();
