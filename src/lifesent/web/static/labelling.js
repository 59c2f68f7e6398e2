// Asks for the labels that the model would learn most from.

import { call } from "./api.js";
import { ask, panel } from "./asking.js";

const [text, about, learn, tally] = ["text", "about", "learn", "tally"].map((id) => document.getElementById(id));

async function next() {
  const { reviews, labels } = await call("GET /v1/shortlist");
  learn.disabled = !labels.unlearned;
  tally.textContent = `${labels.total} labelled: ${labels.negative} unhappy, ${labels.positive} happy. ${labels.unlearned} not learned yet.`;
  return reviews[0];
}

function show(review) {
  text.textContent = review ? review.text : "Every review has been labelled or skipped.";
  about.textContent = [review?.date, review?.rating != null && `★ ${review.rating}`].filter(Boolean).join(" · ");
}

async function store({ review }, sentiment) {
  return (await call("POST /v1/labels", { labels: [{ review, sentiment: sentiment || null }] })).ids[0];
}

async function takeBack({ receipt }) {
  try {
    if (receipt) await call(`DELETE /v1/labels/${receipt}`);
  } catch (error) {
    // Another tab may have discarded it.
    if (error.cause !== "no_label") throw error;
  }
  await next();
}

if (panel) ask({ next, show, store, takeBack });
