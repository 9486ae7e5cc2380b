"use strict";
// Until a campaign has a time zone, times are taken to be in this browser's.

const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function suggestTimeZone() {
  const select = document.querySelector("select[data-unchosen]");
  if ([...(select?.options ?? [])].some((option) => option.value === timeZone)) select.value = timeZone;
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Time-Zone"] = timeZone));
document.addEventListener("htmx:afterSwap", suggestTimeZone);
suggestTimeZone();
