"use strict";
// The taps that this phone has made and the server has yet to show. It needs no service worker and no HTTPS.

class TapQueue {
  #unsaved = new Map(); // for a browser whose storage is full or switched off

  constructor(name) {
    this.prefix = `tap:${name}:`;
  }

  // Each tap has a key of its own, so two tabs cannot overwrite each other's.
  add(tap) {
    // randomUUID is missing over plain HTTP, but getRandomValues is not.
    const id = Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    const entry = { order: (this.#entries().at(-1)?.order ?? 0) + 1, tap: { id, ...tap } };
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(entry));
    } catch {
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

  #entries() {
    let saved = [];
    try {
      saved = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).map((key) => JSON.parse(localStorage[key]));
    } catch {
      // Without storage, every tap is among the unsaved.
    }
    return [...saved, ...this.#unsaved.values()].sort((one, other) => one.order - other.order);
  }
}
