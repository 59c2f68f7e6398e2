// On every page: whatever has `data-send` makes that request, and long work shows its progress.

import { attempt, call, go, tell, tellWaitingNews } from "./api.js";

const POLL_SECONDS = 0.3;
const followed = new Set();

/** Shows a job until it is over, and then loads the page `then`. */
async function follow(job, then) {
  if (followed.has(job.id)) return;
  followed.add(job.id);
  const row = document.getElementById("job").content.firstElementChild.cloneNode(true);
  const [title, bar, doing, cancel] = row.children;
  title.textContent = bar.ariaLabel = job.title;
  cancel.addEventListener("click", () => attempt(() => call(`DELETE /v1/jobs/${job.id}`)));
  document.getElementById("jobs").append(row);
  try {
    while (job.state === "waiting" || job.state === "running") {
      showProgress(job, bar, doing);
      job = await call(`GET /v1/jobs/${job.id}?wait=${POLL_SECONDS}`);
    }
  } finally {
    row.remove();
  }
  const warnings = job.warnings.map((warning) => warning.message);
  if (job.state === "failed") showFault(job.error);
  else if (job.state === "cancelled") tell(["It was cancelled, and nothing has changed."]);
  else if (job.result.refused) tell([], [job.summary, ...warnings]);
  else go(then, [job.summary], warnings);
}

/** A page that can settle a fault has a hidden panel of buttons, named by the fault's code. */
function showFault({ code, message }) {
  const panel = document.getElementById(code);
  if (!panel) return tell([], [message]);
  panel.querySelector("p").textContent = message;
  panel.hidden = false;
  panel.focus();
}

function showProgress({ state, progress }, bar, doing) {
  if (progress?.total) Object.assign(bar, { max: progress.total, value: progress.done });
  else bar.removeAttribute("value");
  const count = progress?.done ? `: ${progress.done.toLocaleString("en")} ${progress.unit}` : "";
  doing.textContent = state === "waiting" ? "Waiting for other work" : (progress?.doing ?? "Starting") + count;
}

function send({ send, confirm: question, done, then }, body) {
  if (question && !confirm(question)) return;
  return attempt(async () => {
    const answer = await call(send, body);
    if ("state" in answer) await follow(answer, then);
    else go(then, [done]);
  });
}

function bodyOf(form) {
  const named = [...form.elements].filter((field) => field.name);
  const asList = (text) => text.split(",").map((one) => one.trim()).filter(Boolean);
  return Object.fromEntries(named.map((field) => [field.name, "list" in field.dataset ? asList(field.value) : field.value]));
}

const givenBody = (element) => element.dataset.body && JSON.parse(element.dataset.body);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-send]");
  if (button) send(button.dataset, givenBody(button));
});
document.addEventListener("change", ({ target }) => {
  const option = target.matches("select[data-sends]") && target.selectedOptions[0];
  if (option?.dataset?.send) send({ ...target.dataset, ...option.dataset }, givenBody(option));
});
document.addEventListener("submit", (event) => {
  if (!event.target.dataset.send) return;
  event.preventDefault();
  send(event.target.dataset, bodyOf(event.target));
});

tellWaitingNews();
// Work goes on through a reload, and another tab may have started some.
attempt(async () => {
  const { jobs } = await call("GET /v1/jobs");
  const then = document.querySelector("[data-afterwards]")?.dataset.afterwards;
  await Promise.all(jobs.filter((job) => ["waiting", "running"].includes(job.state)).map((job) => follow(job, then)));
});
