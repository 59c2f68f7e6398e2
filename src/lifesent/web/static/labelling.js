// One review at a time, by keyboard. Each label is stored before the next review is shown.

import { attempt, call } from "./api.js";

const panel = document.getElementById("labelling");
const [text, about, undo, learn, tally] = ["text", "about", "undo", "learn", "tally"].map((id) => document.getElementById(id));
const storedLabels = [];
let shown = null;
let isBusy = false;

function show({ reviews: [review], labels }) {
  shown = review;
  text.textContent = review ? review.text : "Every review has been labelled or skipped.";
  panel.dataset.review = review?.review ?? "";
  about.textContent = [review?.date, review?.rating != null && `★ ${review.rating}`].filter(Boolean).join(" · ");
  for (const button of panel.querySelectorAll("[data-label]")) button.disabled = !review;
  undo.disabled = !storedLabels.length;
  learn.disabled = !labels.unlearned;
  tally.textContent = `${labels.total} labelled: ${labels.negative} unhappy, ${labels.positive} happy. ${labels.unlearned} not learned yet.`;
}

/** A key that is pressed meanwhile is dropped, or it would label a review that nobody has seen. */
async function oneAtATime(work) {
  if (isBusy) return;
  isBusy = true;
  await attempt(work).finally(() => (isBusy = false));
}

async function label(sentiment) {
  const { ids } = await call("POST /v1/labels", { labels: [{ review: shown.review, sentiment: sentiment || null }] });
  storedLabels.push(...ids.filter(Boolean));
  show(await call("GET /v1/shortlist"));
}

async function takeBack() {
  const undone = await call(`DELETE /v1/labels/${storedLabels.pop()}`);
  show(undone.reviews.length ? undone : await call("GET /v1/shortlist"));
}

if (panel) {
  panel.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) oneAtATime(() => (button === undo ? takeBack() : label(button.dataset.label)));
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    [...panel.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === event.key.toLowerCase())?.click();
  });
  oneAtATime(async () => show(await call("GET /v1/shortlist")));
}
