"use strict";
// The roll call is tapped faster than a page can be redrawn. Each tap shows at once, and the page catches up after the last.

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (!target.matches(".roll-call form")) return;
  const here = (target.elements.here.disabled = !target.elements.here.disabled);
  target.querySelector("button").setAttribute("aria-pressed", here);
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches(".roll-call form")) return;
  if (detail.xhr.status !== 204) document.getElementById("poll").removeAttribute("hx-headers"); // so that the tap is drawn back
  setTimeout(poll);
});
