// Calls to the API, and what the pages say of their outcome. Text only ever enters a page as textContent.

const NEWS = "lifesent-news";
const FOCUS = "lifesent-focus";
const UNREACHABLE = "The app does not answer. Is `lifesent serve` still running?";
// Never a button: the same place may hold another review's after a change.
const PLACES = "select, input, summary, #apply, .items > li, .reviews > li";

/** Its `cause` is the API's code. */
export class Refusal extends Error {}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** `request` is such as "PUT /v1/topics/3". A body that is a file is sent as it is. */
export async function call(request, body) {
  const [method, address] = request.split(" ");
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const response = await fetch(address, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => {
    throw new Refusal(UNREACHABLE);
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.message, { cause: answer.code });
  return answer;
}

/** Runs `work`, and shows a refusal in place of throwing it. */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell([], [error.message]);
  }
}

/** `undo` is a request that takes back what the first sentence tells of. */
export function tell(sentences, warnings = [], undo = null) {
  const notice = (className, text, ...buttons) => {
    const dismiss = element("button", { type: "button", className: "dismiss", ariaLabel: "Dismiss" }, "×");
    const shown = element("p", { className }, element("span", {}, text), ...buttons, dismiss);
    dismiss.onclick = () => shown.remove();
    return shown;
  };
  const button = undo && element("button", { type: "button", className: "button" }, "Undo");
  if (button) button.dataset.send = undo;
  const done = sentences.map((text, at) => notice("done", text, !at && button));
  document.getElementById("news").replaceChildren(...done, ...warnings.map((text) => notice("caveat", text)));
}

/** Loads a page, by default this one again, and tells the news there. On the same page the focus keeps its place. */
export function go(address, sentences = [], warnings = [], undo = null) {
  sessionStorage.setItem(NEWS, JSON.stringify([sentences.filter(Boolean), warnings, undo]));
  const place = [...document.querySelectorAll(PLACES)].indexOf(document.querySelector(":focus-visible")?.closest(PLACES));
  sessionStorage.setItem(FOCUS, JSON.stringify([location.pathname, place]));
  if (address) location.assign(address);
  else location.reload();
}

/** Takes up what `go` has left for this page. */
export function arrive() {
  const [news, focus] = [NEWS, FOCUS].map((key) => JSON.parse(sessionStorage.getItem(key)));
  for (const key of [NEWS, FOCUS]) sessionStorage.removeItem(key);
  if (news) tell(...news);
  const place = focus?.[0] === location.pathname && document.querySelectorAll(PLACES)[focus[1]];
  if (!place) return;
  if (place.matches("li")) place.tabIndex = -1;
  else if (!place.matches("summary") && place.closest("details")) place.closest("details").open = true;
  place.focus({ preventScroll: true });
}
