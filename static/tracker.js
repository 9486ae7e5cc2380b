"use strict";
// The briefing and the tracker. The server draws #table; taps that are still waiting are painted over it.
// It knows counters, choices, toggles and buttons, and nothing of any game.

(() => {
  const SYNC_MS = 2000;
  const SLOW_MS = 1200; // a tap that is answered sooner is never called waiting
  const BOUNCE_MS = 400;
  const LONGEST_TEXT = 200;

  const table = () => document.getElementById("table");
  const all = (selector) => [...table().querySelectorAll(selector)];
  const queue = new TapQueue(table().dataset.queue);

  let trouble = queue.taps.length ? "Sending…" : "";
  let shownPanel;
  let ownDice = false;
  let pressing = false;
  let touched; // the id of the control last tapped, which a redraw keeps under the thumb
  let bounce = {};
  let askedToKeep;

  // Painting

  // The waiting taps, without those that a later one takes back.
  function standing() {
    const taps = queue.taps;
    const takenBack = new Set(taps.filter((tap) => tap.control === "take-back").map((tap) => tap.value));
    return taps.filter((tap) => tap.control !== "take-back" && !takenBack.has(tap.id));
  }

  function valueOf(control, taps = standing()) {
    const own = taps.filter((tap) => tap.control === control.dataset.control);
    if (control.dataset.kind === "counter") return own.reduce((sum, tap) => sum + Number(tap.value), Number(control.dataset.now));
    return own.at(-1)?.value ?? control.dataset.now;
  }

  const turn = () => Number(table().dataset.turn) + standing().filter((tap) => tap.control === "turn").length;

  function latest() {
    const { latest: id, latestWords: words } = table().dataset;
    return standing().at(-1) ?? (id && !queue.taps.some((tap) => tap.value === id) ? { id, words } : undefined);
  }

  function paintControl(control, taps) {
    const { kind, low, high, when, whenIn } = control.dataset;
    const value = valueOf(control, taps);
    const buttons = [...control.querySelectorAll("button")];
    control.classList.toggle("waiting", Boolean(trouble) && taps.some((tap) => tap.control === control.dataset.control));
    if (when) control.hidden = !whenIn.split(" ").includes(valueOf(table().querySelector(`[data-control="${CSS.escape(when)}"]`), taps));
    if (kind === "counter") {
      control.querySelector("b").textContent = value;
      buttons[0].setAttribute("aria-disabled", value <= Number(low));
      buttons[1].setAttribute("aria-disabled", value >= Number(high));
    } else if (kind !== "button") {
      for (const button of buttons) button.setAttribute("aria-pressed", value === (kind === "toggle" ? "on" : button.value));
    }
  }

  function paintWaiting() {
    const [box, taps] = [document.getElementById("waiting"), queue.taps];
    if (!box) return;
    box.hidden = !trouble;
    const count = taps.length ? `${countTaps(taps)} waiting.` : "";
    const kept = !taps.length ? "" : queue.survivesAReload ? "Kept on this phone:" : "Keep this page open:";
    box.querySelector("strong").textContent = `${trouble} ${count}`;
    box.querySelector("small").textContent = `${kept} ${taps.map((tap) => tap.words).reverse().join("; ")}`;
    for (const alert of all("[data-about]")) alert.hidden = taps.some((tap) => tap.value === alert.dataset.about);
  }

  function paint() {
    const received = new Set(table().dataset.received.split(" "));
    for (const tap of queue.taps) if (received.has(tap.id)) queue.remove(tap.id);
    const taps = standing();
    for (const control of all("[data-kind]")) paintControl(control, taps);
    paintWaiting();
    const over = turn() > (Number(table().dataset.lastTurn) || Infinity);
    for (const figure of all("#turn")) figure.textContent = over ? "Over" : turn() || "Set-up";
    for (const button of all("#next-turn")) button.setAttribute("aria-disabled", over);
    for (const button of all("#take-back")) button.setAttribute("aria-disabled", !latest());
    for (const link of all("[data-needs-all-taps]")) link.setAttribute("aria-disabled", queue.taps.length > 0);
    const panels = all("[data-panel]");
    if (!panels.some((panel) => panel.dataset.panel === shownPanel)) shownPanel = panels[0]?.dataset.panel;
    for (const panel of panels) panel.classList.toggle("aside", panel.dataset.panel !== shownPanel);
    for (const button of all("[data-show]")) button.setAttribute("aria-pressed", button.dataset.show === shownPanel);
    for (const box of document.querySelectorAll("#own-dice")) box.checked = ownDice;
  }

  function redraw(fresh) {
    const top = () => document.getElementById(touched)?.getBoundingClientRect().top;
    const [before, focused, open] = [top(), document.activeElement?.id, all("details[open]").map((fold) => fold.id)];
    const said = document.getElementById("latest")?.textContent;
    table().replaceWith(fresh);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    for (const line of all("#latest")) line.classList.toggle("news", line.textContent !== said);
    paint();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    if (before && top()) scrollBy(0, top() - before);
  }

  // Keeping in step with the server

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  async function exchange() {
    const { text, trouble } = await queue.exchange(location.href, { "X-Table": table().dataset.version });
    if (!text) return trouble ?? "";
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("table");
    if (!fresh) return "The server did not answer properly.";
    while (pressing) await pause(50); // a button that is swapped while it is held loses its click
    redraw(fresh);
    return "";
  }

  let timer;
  let syncing = false;
  async function sync() {
    if (syncing) return;
    syncing = true;
    clearTimeout(timer);
    const slow = setTimeout(() => {
      if (queue.taps.length) trouble ||= "Slow connection.";
      paint();
    }, SLOW_MS);
    const idle = document.hidden && !queue.taps.length;
    if (!idle) trouble = navigator.onLine ? await exchange() : "No connection.";
    clearTimeout(slow);
    syncing = false;
    paint();
    timer = setTimeout(sync, queue.taps.length && !trouble ? 0 : SYNC_MS);
  }

  // Tapping

  // The server takes only whole characters that can be stored.
  const tidy = (text) => [...text.replace(/[\p{Cc}\p{Cs}]/gu, " ")].slice(0, LONGEST_TEXT).join("");

  function send(control, value, words, more = {}) {
    queue.add({ control, value, words: tidy(words), turn: turn(), seen: table().dataset.seen, ...more });
    navigator.vibrate?.(10);
    // Safari clears the storage of a site that has not been opened for a week, unless it is asked to keep it.
    askedToKeep ||= navigator.storage?.persist?.().catch(() => {});
    paint();
    sync();
  }

  function faces(typed) {
    const numbers = typed.match(/\d+/g) ?? [];
    return (numbers.length === 1 ? [...numbers[0]] : numbers).slice(0, LONGEST_TEXT).map((face) => Math.min(Number(face), 999));
  }

  function ask(control, value, words, withDice) {
    const dialog = document.getElementById("asking").content.firstElementChild.cloneNode(true);
    const form = dialog.querySelector("form");
    dialog.querySelector("h2").textContent = words;
    dialog.querySelector("[data-fields]").append(control.querySelector("template")?.content.cloneNode(true) ?? "");
    dialog.querySelector("[data-own-dice]").hidden = !withDice;
    dialog.querySelector("[data-own-dice] .help span").textContent = control.dataset.dice;
    dialog.querySelector("[data-cancel]").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    form.addEventListener("submit", () => {
      const { _dice: typed, ...given } = Object.fromEntries(new FormData(form));
      const answers = Object.fromEntries(Object.entries(given).map(([name, answer]) => [name, tidy(answer)]));
      send(control.dataset.control, value, words, { answers, dice: faces(typed).length ? faces(typed) : null });
    });
    document.body.append(dialog); // outside the page, which may be redrawn meanwhile
    dialog.showModal();
  }

  function bounces(button) {
    const last = bounce;
    bounce = { id: button.id || button.value, at: performance.now() };
    return last.id === bounce.id && bounce.at - last.at < BOUNCE_MS;
  }

  const bringIntoView = (fold) => requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));

  function press(button, control) {
    const { control: id, kind, name, dice, low } = control.dataset;
    if (kind === "counter") {
      send(id, button.value, `${name} ${button.value > 0 ? "+1" : "−1"}`);
      // At its last hit, the next thing to say is what became of it.
      const fold = control.closest(".quick")?.parentElement.querySelector("details");
      if (fold && valueOf(control) === Number(low)) bringIntoView(Object.assign(fold, { open: true }));
    } else if (kind === "choice") {
      if (button.value !== valueOf(control)) send(id, button.value, `${name}: ${button.getAttribute("aria-label") ?? button.textContent}`);
    } else if (bounces(button)) {
      // A double tap is one tap.
    } else if (kind === "toggle") {
      send(id, ...(valueOf(control) === "on" ? ["off", `${name}: no`] : ["on", `${name}: yes`]));
    } else {
      const words = control.matches(".options") ? `${name}: ${button.textContent}` : name;
      const withDice = Boolean(dice && ownDice);
      if (withDice || control.querySelector("template")) ask(control, button.value, words, withDice);
      else send(id, button.value, words);
    }
  }

  document.addEventListener("click", (event) => {
    const target = event.target.closest("#table :is(button, a, summary)");
    if (!target) return;
    touched = target.closest(".dock, .pinned") ? undefined : target.id;
    if (target.getAttribute("aria-disabled") === "true") {
      event.preventDefault();
      if (target.matches("a")) toast("Some taps are still waiting. They have to go through first.", "warning");
    } else if (target.matches("summary")) {
      bringIntoView(target.parentElement);
    } else if (target.dataset.show) {
      shownPanel = target.dataset.show;
      paint();
      if (table().getBoundingClientRect().top < 0) scrollBy(0, table().getBoundingClientRect().top);
    } else if (target.id === "take-back") {
      if (!bounces(target)) send("take-back", latest().id, `Take back: ${latest().words}`);
    } else if (target.closest("[data-control]")) {
      press(target, target.closest("[data-control]"));
    }
  });

  document.addEventListener("change", ({ target }) => {
    if (target.id === "own-dice") ownDice = target.checked;
  });
  document.addEventListener("pointerdown", () => (pressing = true));
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(type, () => setTimeout(() => (pressing = false), 80));

  // The whole page is redrawn as well, when the campaign has news.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.id === "poll" && (trouble || !navigator.onLine)) event.preventDefault();
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (pressing && detail.requestConfig.elt.id === "poll") detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "page") return;
    paint();
    sync();
  });

  for (const type of ["online", "offline", "storage"]) addEventListener(type, sync);
  document.addEventListener("visibilitychange", sync);
  paint();
  sync();
})();
