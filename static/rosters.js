"use strict";

document.addEventListener("click", async ({ target }) => {
  const field = document.getElementById(target.closest("[data-copy-text]")?.dataset.copyText);
  if (!field) return;
  field.select();
  // The clipboard API is missing over plain HTTP.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  toast("Roster copied.");
});
