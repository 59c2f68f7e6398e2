// Stores how a waiting file is to be read, and shows it again.

import { attempt, call, go } from "./api.js";
import { send } from "./app.js";

const { upload, answers, afterwards } = document.querySelector("main").dataset;

function tags() {
  // A comma belongs to a value, unless another name follows it.
  const pairs = document.querySelector("[name=tag]").value.split(/,(?=[^=,]*=)/).filter(Boolean);
  return Object.fromEntries(pairs.map((pair) => pair.split("=").map((part) => part.trim())));
}

function answered(form) {
  const given = JSON.parse(answers);
  if (document.getElementById("tags")) given.tag = tags();
  const options = { ...given.options };
  for (const field of form.querySelectorAll("[name]:not([name=tag])")) {
    if (field.value) options[field.name] = field.matches("select") ? JSON.parse(field.value) : field.value;
    // The form of one question leaves earlier answers alone.
    else if (form.id === "options") delete options[field.name];
  }
  const keep = form.id === "options" ? [...form.querySelectorAll("[data-keep]:checked")].map((box) => box.value) : given.keep;
  return { ...given, options, keep };
}

for (const form of document.querySelectorAll("form.reading")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const { error } = await call(`PUT /v1/uploads/${upload}`, answered(form));
      // A tag makes it another source, which may not be read as the earlier exports were.
      if (form.id === "tags" && !error) await send({ send: "POST /v1/imports", then: afterwards }, { upload });
      else go();
    });
  });
}
