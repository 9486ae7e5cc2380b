"use strict";

// The schedule follows the game until somebody chooses one.
let scheduleIsChosen = document.getElementById("schedule").hasAttribute("data-chosen");

document.addEventListener("change", ({ target }) => {
  if (target.name === "schedule") scheduleIsChosen = true;
  if (target.name === "ruleset" && !scheduleIsChosen) target.form.elements.schedule.value = target.dataset.schedule;
});
