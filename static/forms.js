"use strict";
// What becomes of a form when the server answers: a refusal is put beside its control, and typing outlives a redraw.

function showRefusal(form, refusal) {
  if (!form?.isConnected) return toast(refusal.textContent.trim(), "error");
  const name = refusal.dataset.field;
  const names = name ? [name, `${name}[]`, `answer.${name}`] : [];
  const control = [...form.elements].find((each) => each.type !== "hidden" && names.includes(each.name));
  const [place, send] = [control?.closest(".field, .report-row"), form.querySelector(".send")];
  form.querySelector(".refusal")?.remove();
  place?.append(refusal);
  control?.setAttribute("aria-invalid", "true");
  for (let fold = (place ?? form).closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (!refusal.getClientRects().length) send ? send.before(refusal) : form.append(refusal);
  refusal.scrollIntoView({ block: "center" });
}

// From a reply, whatever it holds, or from plain words.
function refusalIn(html, otherwise = "That did not go through. Reload the page and try again.") {
  const found = new DOMParser().parseFromString(html, "text/html").querySelector(".refusal");
  const made = Object.assign(document.createElement("p"), { className: "error refusal", textContent: otherwise });
  made.setAttribute("role", "alert");
  return found ?? made;
}

// Carrying what was typed over to the same form on a fresh page

const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");

function identity(form) {
  const fixed = [...form.querySelectorAll(":scope > [type=hidden]")].filter(({ name }) => !/^(csrf|_nonce|_basis)/.test(name));
  return JSON.stringify([fixed.map(({ name, value }) => [name, value]), form.querySelector(":scope > button")?.id, !form.querySelector(".field")]);
}

function wasTyped(control) {
  if (isTicked(control)) return control.checked !== control.defaultChecked && (control.checked || control.type === "checkbox");
  if (control.matches("select")) return control.selectedIndex !== Math.max([...control.options].findIndex((each) => each.defaultSelected), 0);
  return control.matches("input:not([type=file]), textarea") && control.value !== control.defaultValue;
}

// Gives the fresh form, and those of its controls that it has filled in.
function carryOver(old) {
  const form = [...document.querySelectorAll("#page form")].find((each) => identity(each) === identity(old));
  const filled = [];
  if (!form) return { form, filled };
  for (const typed of [...old.elements].filter(wasTyped)) {
    const control = [...form.elements].find(({ name, type, value }) => name === typed.name && type === typed.type && (!isTicked(typed) || value === typed.value));
    if (!control || (control.options && ![...control.options].some(({ value }) => value === typed.value))) continue;
    if (isTicked(typed)) control.checked = typed.checked;
    else control.value = typed.value;
    filled.push(control);
  }
  // It goes on answering for what its player has seen, and sending it again is still the same input.
  for (const name of ["_basis", "_nonce"]) if (form.elements[name] && old.elements[name]) form.elements[name].value = old.elements[name].value;
  const folds = form.querySelectorAll("details");
  old.querySelectorAll("details").forEach((fold, index) => folds[index]?.toggleAttribute("open", fold.open));
  return { form, filled };
}

// The form has been drawn afresh, and its player reads what changed before sending it again.
function showChanges(form, notice, typed) {
  if (form?.elements._basis) form.elements._basis.value = notice.dataset.basis;
  notice.querySelector("[data-typed-in]").hidden = !typed;
  showRefusal(form, notice);
}

// A shop has hundreds of lines and a hall has poor Wi-Fi, so a basket sends only what is in it, with those prices.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (!elt.closest("form.basket") || !formData.has("_basis")) return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  const matters = ([key]) => !key.endsWith("=") || formData.has(key.slice(0, -1));
  formData.set("_basis", JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(formData.get("_basis"))).filter(matters))));
});

(() => {
  let edited = [];
  let carried = [];
  let changed; // a form whose basis was out of date, and the notice that says how

  document.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (!target.matches("form")) return;
    for (const old of document.querySelectorAll(".refusal")) old.remove();
    for (const control of target.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const [source, { status }] = [detail.requestConfig.elt, detail.xhr];
    if (status === 422 || detail.xhr.getResponseHeader("X-Changed")) {
      const [form, refusal] = [source.closest("form"), refusalIn(detail.serverResponse)];
      detail.shouldSwap = false;
      showRefusal(form, refusal);
      if (status === 422) return;
      changed = { form, refusal };
      htmx.ajax("GET", location.href.split("#")[0], { source: "#page" });
    } else if (detail.target.id === "page") {
      const unsent = [...document.querySelectorAll("#page form")].filter((form) => form !== source || status >= 400);
      edited = unsent.filter((form) => form.hasAttribute("data-edited") || form === changed?.form);
    }
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "page") return;
    carried = edited.splice(0).map((old) => ({ ...carryOver(old), notice: old === changed?.form && changed.refusal }));
    changed = undefined;
  });

  // Only by now does the fresh page listen, for its totals and previews.
  document.addEventListener("htmx:afterSettle", () => {
    for (const { form, filled, notice } of carried.splice(0)) {
      for (const control of filled) control.dispatchEvent(new Event("input", { bubbles: true }));
      if (notice || filled.length) form?.setAttribute("data-edited", notice ? "" : "earlier");
      if (notice) showChanges(form, notice, filled.length > 0);
    }
  });

  document.addEventListener("input", ({ target }) => {
    target.form?.setAttribute("data-edited", "");
    if (target.form?.matches(".basket")) target.form.querySelector(".refusal")?.remove(); // its total says what holds now
  });

  document.addEventListener("reset", ({ target }) => {
    target.removeAttribute("data-edited");
    setTimeout(() => {
      target.querySelector(".refusal")?.remove();
      target.dispatchEvent(new Event("input"));
    });
  });
})();
