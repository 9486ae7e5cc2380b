"use strict";

function toast(text, level = "success") {
  const toasts = document.getElementById("toasts");
  if ([...toasts.children].some((shown) => shown.textContent === text)) return;
  toasts.append(Object.assign(document.createElement("p"), { className: `toast ${level}`, textContent: text }));
}

async function copyLink(button) {
  const field = button.parentElement.querySelector("input");
  field.select();
  // The clipboard API is missing over plain HTTP, which is how a club's Wi-Fi reaches us.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  toast(button.dataset.copy || "Link copied.");
}

document.addEventListener("click", ({ target }) => {
  target.closest(".toast")?.remove();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  const copy = target.closest("[data-copy]");
  if (copy) copyLink(copy);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
  document.getElementById("toasts").replaceChildren();
});

document.addEventListener("animationend", ({ animationName, target }) => {
  if (animationName === "leave") target.remove();
});

// A second tap would have the browser drop the first reply, which may show something only once.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 5000); // a download leaves the page where it is
});

// A failed poll is tried again by itself; a failed action has to be said aloud.
for (const [event, text] of Object.entries({
  "htmx:sendError": "No connection. Check the Wi-Fi and try again.",
  "htmx:timeout": "No answer from the server. Check the Wi-Fi and try again.",
  "htmx:responseError": "That did not go through. Reload the page and try again.",
})) {
  document.addEventListener(event, ({ detail }) => {
    const said = detail.xhr.status === 429 ? "The site is busy. Try again in a moment." : text;
    if (detail.requestConfig.verb !== "get" || detail.requestConfig.triggeringEvent?.isTrusted) toast(said, "error");
  });
}

// A plain form that is refused comes back as a whole page, whose message may be far down it.
document.querySelector("main .error, main form:not([hx-post]) [role=alert]")?.scrollIntoView({ block: "center" });
