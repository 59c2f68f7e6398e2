// Asks about a topic's most doubtful clauses, or else about a fair sample of reviews that measures its count.

import { call, element } from "./api.js";
import { ask, panel } from "./asking.js";

const TO_TEACH = 20;
const AT_A_TIME = 5;
const CONTEXT = 240;
const { topic, measuring } = document.querySelector("main").dataset;
const isMeasuring = measuring !== undefined;
const address = `/v1/topics/${topic}`;
const [text, about, finish] = ["text", "about", "finish"].map((id) => document.getElementById(id));
let offered;

const isSame = (one, other) => one.review === other.review && one.start === other.start;

async function next(answered) {
  const unasked = () => offered?.clauses.find((clause) => !answered.some(({ review }) => isSame(review, clause)));
  if (isMeasuring) {
    offered ??= await call(`GET ${address}/sample`);
  } else if (answered.length >= TO_TEACH) {
    return null;
  } else if (!unasked()) {
    // It has learned from the last few, so other clauses are doubtful now. Those that were skipped still are.
    const skipped = answered.filter(({ value }) => value === "skip").length;
    offered = await call(`GET ${address}/doubtful?limit=${AT_A_TIME + skipped}`);
  }
  return unasked();
}

function tallies(answered) {
  const counts = { right: 0, wrong: 0, missed: 0, left_out: 0, among: offered.among };
  for (const { review, value } of answered.filter((one) => one.value !== "skip")) {
    if (review.kind) counts[value === review.kind ? "right" : "wrong"] += 1;
    else counts[value === "no" ? "left_out" : "missed"] += 1;
  }
  return new URLSearchParams(counts);
}

/** A clause is judged by itself, so only the text near it is shown. A review is judged whole. */
function marked([before, clause, after]) {
  if (!isMeasuring) {
    if (before.length > CONTEXT) before = `…${before.slice(-CONTEXT).replace(/^\S*\s/, " ")}`;
    if (after.length > CONTEXT) after = `${after.slice(0, CONTEXT).replace(/\s\S*$/, " ")}…`;
  }
  return [before, element("mark", {}, clause), after];
}

function show(clause, answered) {
  const end = answered.length ? "That is all." : "There is nothing to ask about.";
  text.replaceChildren(...(clause ? marked(clause.pieces) : [end]));
  about.textContent = clause ? `${answered.length + 1} of ${isMeasuring ? offered.clauses.length : TO_TEACH}` : "";
  if (isMeasuring) finish.dataset.then = `/topics/${topic}?${tallies(answered)}`;
  finish.classList.toggle("primary", !clause);
  if (!clause) finish.focus();
}

async function store({ review, start, stop }, value) {
  const body = { kind: value === "no" ? null : value, span: isMeasuring ? null : [start, stop] };
  if (value !== "skip") await call(`PUT ${address}/reviews/${review}?check=true`, body);
}

async function takeBack({ review: { review, start }, value }) {
  if (value !== "skip") await call(`DELETE ${address}/marks?check=true&review=${review}${isMeasuring ? "" : `&start=${start}`}`);
}

if (panel) ask({ next, show, store, takeBack });
