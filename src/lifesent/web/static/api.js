// Calls to the API, and what the pages say of their outcome. Text only ever enters a page as textContent.

const NEWS = "lifesent-news";
const UNREACHABLE = "The app does not answer. Is `lifesent serve` still running?";

export class Refusal extends Error {}

/** `request` is such as "PUT /v1/topics/3". A body that is a file is sent as it is. */
export async function call(request, body) {
  const [method, address] = request.split(" ");
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const response = await fetch(address, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => {
    throw new Refusal(UNREACHABLE);
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.message);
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

export function tell(sentences, warnings = []) {
  const paragraph = (className) => (textContent) => Object.assign(document.createElement("p"), { className, textContent });
  document.getElementById("news").replaceChildren(...sentences.map(paragraph("done")), ...warnings.map(paragraph("caveat")));
}

/** Loads a page, by default this one again, and tells the news there. */
export function go(address, sentences = [], warnings = []) {
  sessionStorage.setItem(NEWS, JSON.stringify([sentences.filter(Boolean), warnings]));
  if (address) location.assign(address);
  else location.reload();
}

export function tellWaitingNews() {
  const news = sessionStorage.getItem(NEWS);
  sessionStorage.removeItem(NEWS);
  if (news) tell(...JSON.parse(news));
}
