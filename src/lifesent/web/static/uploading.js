// Sends the files that are dropped or chosen, and opens the first one's preview.

import { Refusal, attempt, call, go, tell } from "./api.js";

const input = document.getElementById("file");
const drop = document.getElementById("drop");

function upload(files) {
  return attempt(async () => {
    const uploads = [];
    for (const file of files) {
      if (file.size > input.dataset.most) {
        throw new Refusal(`${file.name} is over ${input.dataset.most / 1e6} MB. \`lifesent add\` takes a file of any size.`);
      }
      tell([`Reading ${file.name}…`]);
      const query = new URLSearchParams({ name: file.name, modified: Math.max(0, Math.floor(file.lastModified / 1000)) });
      uploads.push(await call(`POST /v1/uploads?${query}`, file));
    }
    if (uploads.length) go(`/add/${uploads[0].id}`);
  });
}

input.addEventListener("change", () => upload([...input.files]));
// Anywhere on the page, or the browser would open a file that misses the box.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
document.addEventListener("dragleave", () => drop.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  upload([...event.dataTransfer.files]);
});
document.getElementById("example")?.addEventListener("click", () =>
  attempt(async () => go(`/add/${(await call("POST /v1/example")).id}`)),
);
