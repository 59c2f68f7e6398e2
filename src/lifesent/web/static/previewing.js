// Stores how a waiting file is to be read, and shows it again.

import { attempt, call, go } from "./api.js";

const { upload, answers } = document.querySelector("main").dataset;

function answered(form) {
  const given = JSON.parse(answers);
  const options = { ...given.options };
  for (const field of form.querySelectorAll("[name]")) {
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
      await call(`PUT /v1/uploads/${upload}`, answered(form));
      go();
    });
  });
}
