// One review at a time, by keyboard. Each answer is stored before the next review is shown.

import { attempt } from "./api.js";

export const panel = document.getElementById("asking");
const undo = document.getElementById("undo");
const answered = [];
let shown = null;
let isBusy = false;

/** A key that is pressed meanwhile is dropped, or it would answer for a review that nobody has seen. */
async function oneAtATime(work) {
  if (isBusy) return;
  panel.ariaBusy = isBusy = true;
  await attempt(work).finally(() => {
    for (const button of panel.querySelectorAll("[data-answer]")) button.disabled = !shown;
    undo.disabled = !answered.length;
    panel.dataset.review = shown?.review ?? "";
    panel.ariaBusy = isBusy = false;
    if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
  });
}

/**
 * `next` gives a review or nothing, and `show` shows that. `store` gives a receipt for an answer, and `takeBack`
 * takes one. Both `next` and `show` are told the answers so far.
 */
export function ask({ next, show, store, takeBack }) {
  const turnTo = (review) => show((shown = review), answered);
  async function answer(value) {
    answered.push({ review: shown, value, receipt: await store(shown, value) });
    shown = null;
    turnTo(await next(answered));
  }
  async function undoLatest() {
    // It leaves the list only once it is undone, so that another try is at the same answer.
    await takeBack(answered.at(-1));
    turnTo(answered.pop().review);
  }
  panel.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button === undo) oneAtATime(undoLatest);
    else if (button?.matches("[data-answer]")) oneAtATime(() => answer(button.dataset.answer));
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    [...panel.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === event.key.toLowerCase())?.click();
  });
  oneAtATime(async () => turnTo(await next(answered)));
}
