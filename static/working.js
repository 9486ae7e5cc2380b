// A form that takes seconds says so in its [data-working] until the reply comes, and cannot be sent again.
function showWorking(form, working) {
  const status = form.querySelector("[data-working]");
  if (!status) return;
  status.hidden = !working;
  for (const button of form.querySelectorAll("button")) button.disabled = working;
}

document.addEventListener("submit", (event) => event.defaultPrevented || showWorking(event.target, true));
// Going back can restore the page as it was left.
addEventListener("pageshow", () => [...document.forms].forEach((form) => showWorking(form, false)));
