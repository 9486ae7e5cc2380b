"use strict";
// Turning notifications on. The server knows which subscription it has; only the browser knows what it can do.

(() => {
  const card = () => document.getElementById("push");
  let subscription;

  function state() {
    if (!isSecureContext) return "insecure";
    if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
      return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints ? "uninstalled" : "unsupported";
    }
    if (Notification.permission === "denied") return "blocked";
    return subscription?.endpoint === card().dataset.endpoint ? "on" : "off";
  }

  function draw() {
    for (const part of card().querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state();
  }

  async function siteKey(form) {
    const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
    const reply = await fetch(location.href, { method: "POST", headers, body: new URLSearchParams({ _action: "push_key" }) });
    return (await reply.json()).key;
  }

  async function turnOn(form) {
    if ((await Notification.requestPermission?.()) !== "granted") return draw(); // first: Safari asks only during a tap
    const applicationServerKey = await siteKey(form);
    await subscription?.unsubscribe?.(); // so that nothing sent to an earlier one arrives
    if (!(await navigator.serviceWorker.getRegistration())) throw new Error("No service worker"); // or `ready` never is
    subscription = await (await navigator.serviceWorker.ready).pushManager.subscribe?.({ userVisibleOnly: true, applicationServerKey });
    localStorage.setItem("notified", card().dataset.person);
    const { endpoint, keys } = subscription.toJSON();
    const drawn = document.getElementById("turn-on").form; // the page may have been redrawn meanwhile
    for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) drawn.elements[name].value = value;
    htmx.trigger(drawn, "submit");
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("#turn-on");
    if (!button) return;
    button.disabled = true;
    try {
      await turnOn(button.form);
    } catch {
      toast("This browser could not sign up for notifications. It needs the internet, and its push messages switched on.", "error");
    }
    button.disabled = false;
  });

  document.addEventListener("htmx:afterSwap", draw);
  if (state() !== "off") return draw();
  navigator.serviceWorker
    .getRegistration()
    .then(async (worker) => (subscription = await worker?.pushManager.getSubscription?.()))
    .then(draw, draw);
})();
