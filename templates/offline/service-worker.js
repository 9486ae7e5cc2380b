"use strict";
// Keeps copies of the pages that the server lists, and shows one when the server cannot be reached.
// Each person's copies are in a cache of their own, which install.js deletes when anybody else is signed in.
// It also shows the notifications that the server pushes.
{% load static %}
const SHELL = "shell:{{ edition }}";
const OFFLINE_PAGE = "{% url 'offline' %}";
const SIGN_OUT = "{% url 'account_logout' %}";
const STATIC = "{% get_static_prefix %}";
const PATIENCE_MS = 4000; // a weak signal hangs more often than it fails
const GIVE_UP_MS = 30000;

const lookUp = (url, options) => caches.match(url, { ignoreVary: true, ...options });
const downloadCopy = (url) => download(url, { cache: "no-store", redirect: "manual", headers: { "X-Saved-Copy": "yes" } });

function download(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_MS);
  return fetch(url, { signal: patience.signal, ...options });
}

async function deleteCaches(unwanted) {
  for (const name of await caches.keys()) if (unwanted(name)) await caches.delete(name);
}

// Saving

async function saveFile(cache, url) {
  if (await cache.match(url, { ignoreVary: true })) return;
  const response = await download(url);
  if (!response.ok) return;
  if (url.pathname.endsWith(".css")) {
    for (const [, font] of (await response.clone().text()).matchAll(/url\("([^":]+)"\)/g)) await saveFile(cache, new URL(font, url));
  }
  await cache.delete(url, { ignoreSearch: true, ignoreVary: true }); // its earlier versions
  await cache.put(url, response);
}

async function savePage(cache, url) {
  const response = await downloadCopy(url);
  if (!response.ok) return false;
  for (const [, file] of (await response.clone().text()).matchAll(new RegExp(`(?:href|src)="(${STATIC}[^"]+)"`, "g"))) {
    await saveFile(cache, new URL(file, location));
  }
  await cache.put(url, response);
  return true;
}

// The stored list has the stamps of the pages that really are saved, so a run that is cut short is taken up later.
async function saveList(name, url) {
  const response = await downloadCopy(url);
  const wanted = response.ok && (await response.json());
  if (wanted.cache !== name) return; // somebody else has signed in since the page asked
  // Opened once: if it is deleted meanwhile, what is still on its way goes nowhere.
  const cache = await caches.open(name);
  const earlier = (await (await cache.match(url))?.json())?.pages ?? [];
  const stamps = new Map(earlier.map((page) => [page.url, page.stamp]));
  const note = () => {
    const pages = wanted.pages.map((page) => ({ ...page, stamp: stamps.get(page.url) }));
    return cache.put(url, new Response(JSON.stringify({ ...wanted, pages }), { headers: { "X-Saved-List": "yes" } }));
  };

  const unwanted = earlier.filter((old) => !wanted.pages.some((page) => page.url === old.url));
  for (const page of unwanted) await cache.delete(page.url, { ignoreVary: true });
  for (const page of wanted.pages) {
    if (stamps.get(page.url) === page.stamp || !(await savePage(cache, page.url))) continue;
    stamps.set(page.url, page.stamp);
    await note();
  }
  await note();
}

// Showing

async function freshOrSaved(request, saved) {
  const fresh = fetch(request);
  if (!saved) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response && response.status < 500 ? response : saved;
}

async function openPage(request) {
  try {
    return await freshOrSaved(request, await lookUp(request.url));
  } catch {
    return (await lookUp(OFFLINE_PAGE)) ?? Response.error();
  }
}

// The copies go even if the server is never told.
async function signOut(request) {
  await deleteCaches((name) => name.startsWith("saved:"));
  return openPage(request);
}

async function openFile(request) {
  const unchanging = new URL(request.url).searchParams.has("v") && (await lookUp(request));
  return unchanging || freshOrSaved(request, await lookUp(request, { ignoreSearch: true }));
}

// Notifications

async function stopNotifying() {
  await (await registration.pushManager?.getSubscription?.())?.unsubscribe?.();
  for (const shown of (await registration.getNotifications?.()) ?? []) shown.close();
}

// A window that is on another page may have a half-typed report in it, so it is left alone.
async function openWindow(url) {
  const there = (await clients.matchAll({ type: "window" })).find((each) => each.url === url);
  return there ? there.focus() : clients.openWindow(url);
}

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(registration.showNotification?.(title, { body, tag, renotify: true, data: path, icon: "{% static 'offline/icon-192.png' %}" }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openWindow(new URL(event.notification.data, location).href));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname === SIGN_OUT) {
    event.waitUntil(stopNotifying());
    event.respondWith(signOut(request));
  } else if (request.method !== "GET") return;
  else if (request.mode === "navigate") event.respondWith(openPage(request));
  else if (pathname.startsWith(STATIC)) event.respondWith(openFile(request));
});

let saving = Promise.resolve();
addEventListener("message", (event) => {
  if (event.data === "stop-notifying") return event.waitUntil(stopNotifying());
  saving = saving.then(() => saveList(event.data.cache, event.data.list)).catch(() => {}); // the next page asks again
  event.waitUntil(saving);
});

addEventListener("install", (event) => {
  event.waitUntil(caches.open(SHELL).then((cache) => savePage(cache, OFFLINE_PAGE)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  event.waitUntil(deleteCaches((name) => name.startsWith("shell:") && name !== SHELL).then(() => clients.claim()));
});
