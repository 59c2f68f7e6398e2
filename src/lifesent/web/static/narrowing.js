// The menus above a report or a list. Each choice loads the view's own address.

const form = document.querySelector("form.narrowing");
const compared = document.getElementById("compared");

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
  location.assign(form.getAttribute("action") + (query && `?${query}`));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});
form.addEventListener("change", ({ target }) => {
  if (target === compared) {
    for (const sides of form.querySelectorAll(".sides")) sides.hidden = sides.dataset.compares !== compared.value;
    if (!compared.value) apply();
  } else if (target.matches(".sides select")) {
    // A comparison waits for its second side.
    if (piecesIn(target.closest(".sides").querySelectorAll("select")).length === 2) apply();
  } else if (target.matches("select")) {
    apply();
  }
});
