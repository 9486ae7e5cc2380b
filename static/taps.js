"use strict";
// The taps that this phone has made and the server has yet to take. Every page counts them, and sends them.
// It needs no service worker and no HTTPS.

// randomUUID is missing over plain HTTP, but getRandomValues is not.
const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");

function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // storage is switched off
  }
}

// Named "person:campaign:battle:seat".
class TapQueue {
  #unsaved = new Map(); // for a browser whose storage is full or switched off
  #device = randomId();

  constructor(name) {
    this.name = name;
    this.prefix = `tap:${name}:`;
  }

  // Each tap has a key of its own, so two tabs cannot overwrite each other's.
  add(tap) {
    const id = randomId();
    const entry = { order: (this.#entries().at(-1)?.order ?? 0) + 1, tap: { id, ...tap } };
    try {
      this.#device = localStorage.device ||= this.#device;
      entry.tap.device = this.#device;
      localStorage.setItem(this.prefix + id, JSON.stringify(entry));
    } catch {
      entry.tap.device = this.#device;
      this.#unsaved.set(id, entry);
    }
  }

  remove(id) {
    if (!this.#unsaved.delete(id)) localStorage.removeItem(this.prefix + id);
  }

  get taps() {
    return this.#entries().map((entry) => entry.tap);
  }

  get survivesAReload() {
    return !this.#unsaved.size;
  }

  // Sends the oldest, or only asks if there are none. Gives them with the response, or says what went wrong.
  async exchange(url, more = {}) {
    const taps = this.taps.slice(0, 50);
    const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), ...more };
    const sending = taps.length ? { method: "POST", body: new URLSearchParams({ _action: "taps", taps: JSON.stringify({ taps }) }) } : {};
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), 10000);
    try {
      const response = await fetch(url, { headers, cache: "no-store", signal: patience.signal, ...sending });
      const text = await response.text();
      if (response.status === 422) return { trouble: text };
      if (response.status === 404) return { trouble: "That battle is no longer there." };
      if (response.redirected || response.status === 403) return { trouble: "Reload this page, and sign in if it asks." };
      return response.ok ? { taps, text } : { trouble: "The server did not answer properly." };
    } catch {
      return { trouble: "No connection." };
    } finally {
      clearTimeout(timer);
    }
  }

  #entries() {
    const saved = storedKeys(this.prefix).map((key) => JSON.parse(localStorage.getItem(key)));
    return [...saved.filter(Boolean), ...this.#unsaved.values()].sort((one, other) => one.order - other.order);
  }
}

const countTaps = (taps) => `${taps.length} tap${taps.length === 1 ? "" : "s"}`;

(() => {
  const RETRY_MS = 3000;
  const box = document.getElementById("waiting-taps");
  if (!box) return; // nobody is signed in
  const { person, campaign, tracker } = box.dataset;
  let trouble = "";

  const queues = (prefix = "") => [...new Set(storedKeys(`tap:${person}:${prefix}`).map((key) => key.slice(4, key.lastIndexOf(":"))))].map((name) => new TapQueue(name));
  // An open tracker looks after its own.
  const unattended = () => queues().filter(({ name }) => name !== document.getElementById("table")?.dataset.queue);
  const tapsOf = (some) => some.flatMap((queue) => queue.taps);

  function address({ name }) {
    const [, campaignId, battle, seat] = name.split(":");
    return `${tracker.replace("/0/", `/${campaignId}/`).replace("/0/", `/${battle}/`)}?as=${seat}`;
  }

  function paint() {
    const waiting = unattended();
    box.hidden = !waiting.length;
    if (box.hidden) return;
    box.querySelector("strong").textContent = `${countTaps(tapsOf(waiting))} waiting. ${trouble || "Sending…"}`;
    box.querySelector("[data-words]").textContent = tapsOf(waiting).map((tap) => tap.words).join("; ");
    box.querySelector("a").href = address(waiting[0]);
  }

  async function send(some) {
    trouble = "";
    for (const queue of some) {
      while (queue.taps.length) {
        const reply = await queue.exchange(address(queue));
        // Only the server's own receipt will do: a hall's sign-in page answers 200 to anything.
        const receipt = reply.text?.startsWith('{"received"') && JSON.parse(reply.text);
        if (!receipt) {
          trouble = reply.trouble ?? "The server did not answer properly.";
          break;
        }
        for (const id of receipt.received) queue.remove(id);
        for (const text of receipt.problems) toast(text, "warning");
      }
    }
    paint();
  }

  let timer;
  let sending = false;
  async function sendUnattended() {
    const waiting = unattended();
    paint();
    if (sending || !waiting.length) return;
    sending = true;
    clearTimeout(timer);
    await send(waiting);
    sending = false;
    if (unattended().length) timer = setTimeout(sendUnattended, RETRY_MS);
    else document.dispatchEvent(new Event("taps:sent"));
  }

  // No form about a battle goes ahead of that battle's taps.
  document.addEventListener("htmx:confirm", async (event) => {
    const form = event.target;
    const battle = form.matches("form") && form.elements.battle?.value;
    const waiting = battle ? queues(`${campaign}:${battle}:`) : [];
    if (!waiting.length) return;
    event.preventDefault();
    if (form.matches(".htmx-request")) return;
    form.classList.add("htmx-request");
    await send(waiting);
    form.classList.remove("htmx-request");
    const left = tapsOf(waiting);
    if (left.length) showRefusal(form, refusalIn("", `${trouble} This has to wait for ${countTaps(left)} on this phone.`));
    else event.detail.issueRequest(false);
  });

  box.querySelector("button").addEventListener("click", () => {
    const waiting = unattended();
    if (!confirm(`Leave ${countTaps(tapsOf(waiting))} out for good?`)) return;
    for (const queue of waiting) for (const { id } of queue.taps) queue.remove(id);
    paint();
  });

  for (const type of ["online", "storage", "pageshow"]) addEventListener(type, sendUnattended);
  document.addEventListener("visibilitychange", sendUnattended);
  sendUnattended();
})();
