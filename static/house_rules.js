"use strict";
// A chart row's form: only the controls of the chosen effect show, and are sent.

document.addEventListener("input", ({ target }) => {
  const either = target.closest(".field")?.parentElement;
  if (!either?.matches(".either")) return;
  for (const variant of either.querySelectorAll(":scope > [data-variant]")) {
    variant.hidden = variant.disabled = variant.dataset.variant !== target.value;
  }
}, true);
