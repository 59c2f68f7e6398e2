// The menus above a report or a list. Each choice loads the view's own address, and they show only what that says.

import { attempt, call, element, go } from "./api.js";

const form = document.querySelector("form.narrowing");
const [compared, period, values] = ["compared", "period", "values"].map((id) => document.getElementById(id));
let isByKeyboard = false;

function pieceOf(field) {
  if ("piece" in field.dataset) return field.value;
  const words = field.value.trim();
  return words && new URLSearchParams({ [field.name]: (field.dataset.prefix ?? "") + words }).toString();
}

const piecesIn = (fields) => [...fields].map(pieceOf).filter(Boolean);

function apply() {
  const fields = [...form.querySelectorAll("[data-piece], input")];
  const sides = piecesIn(form.querySelectorAll(".sides:not([hidden]) :is(select, input)"));
  const others = piecesIn(fields.filter((field) => !field.closest(".sides")));
  const pieces = [...(form.dataset.kept ?? "").split("&"), ...others, ...(sides.length === 2 ? sides : [])];
  const query = pieces.filter(Boolean).join("&");
  go(form.getAttribute("action") + (query && `?${query}`));
}

/** A comparison waits for its second side, and a day for the other end of its range. */
function isWholeChoice(field) {
  if (field === compared) return !compared.value;
  const sides = field.closest(".sides");
  return field.matches("select") && (!sides || piecesIn(sides.querySelectorAll("select")).length === 2);
}

async function suggest(field) {
  const [column, search] = [field.dataset.prefix.slice(0, -1).replaceAll("%3D", "="), field.value];
  const found = await call(`GET /v1/values?${new URLSearchParams({ column, search })}`);
  if (search === field.value) values.replaceChildren(...found.values.map((value) => element("option", { value })));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});
// An arrow or a letter changes a closed menu at each press, so a choice by keyboard waits for Enter or for Apply.
form.addEventListener("pointerdown", () => (isByKeyboard = false));
form.addEventListener("keydown", (event) => {
  isByKeyboard = !(event.altKey || ["Enter", " ", "Tab"].includes(event.key));
  if (event.key === "Enter" && event.target.matches("select") && form.querySelector("#apply.primary")) {
    event.preventDefault();
    apply();
  }
});
form.addEventListener("change", ({ target }) => {
  if (target === compared) {
    for (const sides of form.querySelectorAll(".sides")) sides.hidden = sides.dataset.compares !== compared.value;
  } else if (target === period) {
    for (const end of ["since", "until"]) form.elements[end].value = new URLSearchParams(period.value).get(end) ?? "";
  }
  form.elements.apply.classList.add("primary");
  if (!isByKeyboard && isWholeChoice(target)) apply();
});
for (const type of ["focusin", "input"]) {
  form.addEventListener(type, ({ target }) => target.list && attempt(() => suggest(target)));
}
