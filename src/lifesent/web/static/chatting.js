// Copies the prompt, and shows what a pasted reply would give before it can be used.

import { attempt, call, tell } from "./api.js";

const [prompt, reply, proposed, use] = ["prompt", "reply", "proposed", "use"].map((id) => document.getElementById(id));

function element(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className, dir: "auto" });
}

function asItem({ name, side, clauses, is_rough, examples }) {
  const facts = [side, `${clauses} labelled`, is_rough && "its count will be rough"].filter(Boolean).join(" · ");
  const item = document.createElement("li");
  item.append(element("h3", name), element("p", facts, "quiet"), ...examples.map((one) => element("p", `“${one}”`, "notes")));
  return item;
}

function show(topics) {
  proposed.replaceChildren(...topics.map(asItem));
  use.hidden = !topics.length;
}

document.getElementById("copy").addEventListener("click", async () => {
  prompt.select();
  try {
    await navigator.clipboard.writeText(prompt.value);
    tell(["The prompt is copied."]);
  } catch {
    // Browsers allow it only on this machine or over HTTPS.
    tell(["The prompt is selected. Copy it with Ctrl+C."]);
  }
});
reply.addEventListener("input", () => show([]));
document.getElementById("preview").addEventListener("click", () =>
  attempt(async () => {
    const pasted = reply.value;
    tell(["Reading the reply…"]);
    const { topics } = await call("POST /v1/chat/preview", { reply: pasted });
    tell([]);
    if (reply.value === pasted) show(topics);
  }),
);
