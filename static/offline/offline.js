"use strict";
// Lists what the service worker has saved.

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

async function* savedLists() {
  for (const name of (await window.caches?.keys()) ?? []) {
    for (const response of await (await caches.open(name)).matchAll()) {
      if (response.headers.has("X-Saved-List")) yield response.json();
    }
  }
}

async function showSaved() {
  for await (const { campaign, pages } of savedLists()) {
    const card = fromTemplate("campaign");
    card.querySelector("h2 bdi").textContent = campaign;
    for (const page of pages.filter(({ title, stamp }) => title && stamp)) {
      const row = fromTemplate("row");
      row.querySelector("a").href = page.url;
      row.querySelector("bdi").textContent = page.title;
      card.querySelector("ul").append(row);
    }
    document.getElementById("saved").append(card);
  }
  document.getElementById("nothing").hidden = document.getElementById("saved").hasChildNodes();
}

const warning = document.getElementById("still-signed-in");
warning.hidden = location.pathname !== warning.dataset.path;
if (!warning.hidden) document.getElementById("again").href = warning.dataset.path;
showSaved();

const kept = document.getElementById("taps-kept");
kept.hidden = !storedKeys("tap:").length;
kept.lastElementChild.textContent = `${countTaps(storedKeys("tap:"))} waiting on this device, to be sent when there is a connection.`;
