"use strict";
// Moving a room about its floor plan by touch, mouse or keyboard. The rules decide whether it may stand there.

(() => {
  const SIDES = ["north", "east", "south", "west"];
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  const byId = (id) => document.getElementById(id);
  const field = (name) => byId("placing").elements[name];
  const box = (rect) => Object.fromEntries(["x", "y", "width", "height"].map((name) => [name, rect[name].baseVal.value]));
  const boxes = (selector) => [...byId("plan").querySelectorAll(selector)].map(box);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

  function ghost() {
    const turned = field("turned").value === "true";
    const parts = boxes("#ghost rect").map((part) => (turned ? { x: part.y, y: part.x, width: part.height, height: part.width } : part));
    const [width, height] = [Math.max(...parts.map((part) => part.x + part.width)), Math.max(...parts.map((part) => part.y + part.height))];
    return { x: Number(field("x").value), y: Number(field("y").value), width, height, parts, turned };
  }

  function doorPath({ width, height }) {
    const [across, down] = [Math.floor(width / 2), Math.floor(height / 2)];
    return { north: `M${across} 0h1`, south: `M${across} ${height}h1`, west: `M0 ${down}v1`, east: `M${width} ${down}v1` }[field("door").value];
  }

  function keepInView(room) {
    const view = byId("plan").viewBox.baseVal;
    view.x = clamp(view.x, room.x + room.width + 1 - view.width, room.x - 1);
    view.y = clamp(view.y, room.y + room.height + 1 - view.height, room.y - 1);
  }

  function draw() {
    if (!byId("ghost")) return;
    const room = ghost();
    const hasWalls = byId("ghost").matches(".room");
    const others = boxes(hasWalls ? ".room:not(.replaced) > .floor" : ".trap > .floor");
    const blocked = room.parts.some((part) => others.some((other) => overlap({ ...part, x: room.x + part.x, y: room.y + part.y }, other)));
    byId("ghost").setAttribute("transform", `translate(${room.x} ${room.y})`);
    byId("ghost").classList.toggle("blocked", blocked);
    byId("ghost").firstElementChild.setAttribute("transform", room.turned ? "matrix(0 1 1 0 0 0)" : "");
    if (hasWalls) byId("ghost").lastElementChild.setAttribute("d", doorPath(room));
    const door = hasWalls ? `, door ${field("door").value}` : "";
    byId("position").textContent = blocked ? "Something is in the way. Drag it, or tap a free square." : `${room.x}″ from the left, ${room.y}″ from the top${door}.`;
  }

  function moveTo(x, y) {
    const [room, [table]] = [ghost(), boxes(".table")];
    field("x").value = clamp(x, 0, table.width - room.width);
    field("y").value = clamp(y, 0, table.height - room.height);
    byId("placing").setAttribute("data-edited", ""); // so that news does not redraw the page meanwhile
    byId("placing").querySelector(".refusal")?.remove();
    draw();
  }

  function press(key) {
    if (key === "t") field("turned").value = String(!ghost().turned);
    else if (key === "d") field("door").value = SIDES[(SIDES.indexOf(field("door").value) + 1) % SIDES.length];
    else if (!(key in STEPS)) return false;
    const [across, down] = STEPS[key] ?? [0, 0];
    moveTo(ghost().x + across, ghost().y + down);
    keepInView(ghost());
    return true;
  }

  const pointAt = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(byId("plan").getScreenCTM().inverse());
  let grip = null; // where the pointer holds the room, from its corner

  function follow(event) {
    const point = pointAt(event);
    moveTo(Math.round(point.x - grip.x), Math.round(point.y - grip.y));
  }

  document.addEventListener("pointerdown", (event) => {
    if (!byId("ghost") || !event.target.closest("#plan")) return;
    const [room, point] = [ghost(), pointAt(event)];
    grip = event.target.closest("#ghost") ? { x: point.x - room.x, y: point.y - room.y } : { x: room.width / 2, y: room.height / 2 };
    follow(event);
  });
  document.addEventListener("pointermove", (event) => grip && byId("ghost") && follow(event));
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      if (grip && byId("ghost")) keepInView(ghost());
      grip = null;
    });
  }

  document.addEventListener("keydown", (event) => {
    if (!byId("ghost") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.target.matches("#plan, body")) byId("placing").querySelector(".primary").click();
    else if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
  });
  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-key]");
    if (!button) return;
    press(button.dataset.key);
    if (detail) byId("plan").focus({ preventScroll: true }); // after a pointer's click, Enter places the room
  });
  document.addEventListener("htmx:afterSettle", draw);
  draw();
})();
