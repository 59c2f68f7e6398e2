// On every page: whatever has `data-send` makes that request, and long work shows its progress.

import { arrive, attempt, call, go, tell } from "./api.js";

const POLL_SECONDS = 0.3;
const followed = new Set();
const sending = new Set();
let hasTyped = false;

const undoOf = ({ edit }) => edit && `DELETE /v1/topic-edits/${edit}`;

/** Shows a job until it is over, and then loads the page `then`. One that was not asked for here spares what is typed. */
async function follow(job, then, isUnasked = false) {
  if (followed.has(job.id)) return;
  followed.add(job.id);
  const row = document.getElementById("job").content.firstElementChild.cloneNode(true);
  const [title, bar, doing, cancel] = row.children;
  title.textContent = bar.ariaLabel = job.title;
  cancel.addEventListener("click", () => attempt(() => call(`DELETE /v1/jobs/${job.id}`)));
  document.getElementById("jobs").append(row);
  document.getElementById("unlearned").hidden = true;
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
  else if (isUnasked && hasTyped) tell([`${job.summary} Reload the page to see that.`], warnings);
  else go(then?.replace("{id}", job.result.id), [job.summary], warnings, undoOf(job.result));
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

/** A request that is under way is not made again. */
export async function send({ send: request, confirm: question, done, then }, body) {
  const key = JSON.stringify([request, body]);
  if (sending.has(key) || (question && !confirm(question))) return;
  sending.add(key);
  await attempt(async () => {
    const answer = await call(request, body);
    if ("state" in answer) await follow(answer, then);
    else go(then, [done ?? answer.summary], [], undoOf(answer));
  }).finally(() => sending.delete(key));
}

function valueOf(field) {
  if (!("list" in field.dataset)) return field.value || null;
  return field.value.split(field.matches("textarea") ? "\n" : ",").map((one) => one.trim()).filter(Boolean);
}

function bodyOf(form) {
  return Object.fromEntries([...form.elements].filter((field) => field.name).map((field) => [field.name, valueOf(field)]));
}

const givenBody = (element) => element.dataset.body && JSON.parse(element.dataset.body);

// By the second click of a double click, or the repeat of a held key, the button may stand for another review.
function ignore(event) {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) ignore(event);
  if (event.key === "Escape") tell([]);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-send]");
  if (button) send(button.dataset, givenBody(button));
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  const option = form.querySelector("option[data-send]:checked");
  send({ ...form.dataset, ...option?.dataset }, option ? givenBody(option) : bodyOf(form));
});
document.addEventListener("input", () => (hasTyped = true));
// Back may bring a page as it was left, with its menus changed and its counts old.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

arrive();
// Work goes on through a reload, and another tab may have started some.
attempt(async () => {
  const { jobs } = await call("GET /v1/jobs");
  const then = document.querySelector("[data-afterwards]")?.dataset.afterwards;
  const unfinished = jobs.filter((job) => ["waiting", "running"].includes(job.state));
  if (unfinished.length) return Promise.all(unfinished.map((job) => follow(job, then, true)));
  // Where reviews are being marked, learning waits to be asked for, since it moves the list.
  if (!(await call("GET /v1/topic-edits")).has_unlearned_marks) return;
  const notice = document.getElementById("unlearned");
  if ("atOnce" in notice.dataset) await follow(await call(notice.querySelector("button").dataset.send), null, true);
  else notice.hidden = false;
});
