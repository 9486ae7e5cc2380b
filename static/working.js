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

// A browser shows nothing until a file starts to arrive. The reply takes the cookie away, or else time does.
function awaitFile(control) {
  if (!control) return;
  document.cookie = "making=1; path=/; max-age=300; samesite=lax";
  const notice = Object.assign(document.createElement("p"), { className: "toast making", textContent: control.dataset.making });
  notice.append(Object.assign(document.createElement("progress"), { ariaLabel: "Working" }));
  const watching = setInterval(() => {
    if (!document.cookie.split("; ").includes("making=1")) {
      clearInterval(watching);
      notice.remove();
    } else if (!notice.isConnected) document.getElementById("toasts").append(notice); // a redraw clears them
  }, 400);
}

document.addEventListener("click", ({ target }) => awaitFile(target.closest("[data-making]")));
