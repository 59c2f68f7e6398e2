// Opens each count onto its reviews. Text enters the page as text nodes alone, and the policy refuses any other way.
const ADDRESS = "#reviews?";
const AT_A_TIME = 50;
const JUDGED = ["unhappy", "neutral", "happy"];
const KINDS = { complaint: ["Complaints", "Complaints about"], praise: ["Praise", "Praise for"] };
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

const byId = (id) => document.getElementById(id);
const drawer = byId("drawer");
const links = [...document.querySelectorAll("[data-reviews]")];
const sizes = new Map(links.map((link) => [canonical(link.dataset.reviews), Number(link.dataset.size)]));
let data, menus, filter, found, isOpenedHere;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function canonical(query) {
  return JSON.stringify([...new URLSearchParams(query)].sort());
}

function counted(number) {
  return `${number.toLocaleString("en")} review${number === 1 ? "" : "s"}`;
}

function inWords(day) {
  return DAY.format(new Date(day));
}

// Read when the list is first opened, so that a large page is as quick to show as a small one.
function load() {
  data = JSON.parse(byId("embedded").textContent);
  data.reviews = data.reviews.map((row) => Object.fromEntries(data.fields.map((name, at) => [name, row[at]])));
  for (const column of data.columns) {
    column.prefix = `${column.name.replaceAll("=", "%3D")}=`;
    column.values = new Map(column.values);
  }
  menus = [topicMenu(), verdictMenu(), periodMenu(), dayField("From", "since"), dayField("To", "until"), ...data.columns.map(columnMenu)].filter(Boolean);
}

// A menu owns some of the filter's entries, and each of its options is a query of those.
function menu(label, owns, options, describe) {
  const select = element("select", {}, ...options);
  const other = element("option", { hidden: true });
  select.append(other);
  select.onchange = () => narrow([...[...filter].filter((entry) => !owns(...entry)), ...new URLSearchParams(select.value)]);
  byId("filters").append(element("label", {}, label, select));
  const known = new Map([...select.options].filter((one) => one !== other).map((one) => [canonical(one.value), one]));
  const update = () => {
    const own = new URLSearchParams([...filter].filter((entry) => owns(...entry)));
    const chosen = known.get(canonical(own));
    other.hidden = Boolean(chosen);
    Object.assign(other, chosen ? { value: "", text: "" } : { value: own, text: describe(own) });
    (chosen ?? other).selected = true;
  };
  return { owns, update };
}

function option(text, query) {
  return element("option", { text, value: new URLSearchParams(query) });
}

function topicMenu() {
  if (!data.topics.length) return null;
  const groups = Object.entries(KINDS).map(([kind, [label]]) => {
    const topics = data.topics.filter((one) => one.kind === kind);
    const subjects = topics.map((one) => one.subject).filter((one, at, all) => all.indexOf(one) < at);
    return topics.length && element(
      "optgroup",
      { label },
      ...topics.map(({ topic }) => option(topic, { kind, topic })),
      ...[...new Set(subjects)].map((subject) => option(`All of “${subject}”`, { kind, subject })),
    );
  });
  const owns = (key) => ["kind", "topic", "subject"].includes(key);
  return menu("Topic", owns, [option("Any"), ...groups], (own) => [...own.values()].join(": "));
}

function verdictMenu() {
  const present = new Set(data.reviews.map((review) => data.verdicts[review.verdict]));
  const options = data.verdicts.filter((one) => present.has(one)).map((verdict) => option(verdict, { verdict }));
  return menu("Counted as", (key) => key === "verdict", [option("Any"), ...options], (own) => own.get("verdict"));
}

function periodMenu() {
  if (!data.periods.length) return null;
  const options = data.periods.map(([label, since, until]) => option(label, { since, until }));
  const describe = (own) => `${own.get("since") ?? "…"} to ${own.get("until") ?? "…"}`;
  return menu("Period", (key) => key === "since" || key === "until", [option("Any"), ...options], describe);
}

function dayField(label, own) {
  if (!data.reviews.some((review) => review.date)) return null;
  const owns = (key) => key === own;
  const input = element("input", { type: "date", max: "9999-12-31" });
  input.onchange = () => narrow([...[...filter].filter(([key]) => !owns(key)), ...(input.value ? [[own, input.value]] : [])]);
  byId("filters").append(element("label", {}, label, input));
  const update = () => {
    // Setting it again would wipe a day that is half typed.
    if (input.value !== (filter.get(own) ?? "")) input.value = filter.get(own) ?? "";
  };
  return { owns, update };
}

function columnMenu({ name, prefix, values }) {
  const options = [...values.values()].map((value) => option(value || "(blank)", { where: prefix + value }));
  const owns = (key, value) => key === "where" && value.startsWith(prefix);
  return menu(name, owns, [option("Any"), ...options], (own) => own.get("where").slice(prefix.length));
}

// The same rule as workspace/queries/search.py: whole words, unless a star lets one go on or the script has no spaces.
function patternOf(term) {
  const inWord = String.raw`(?![\u0e00-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\ufe00-\ufe0f])[\p{L}\p{M}\p{N}]`;
  const letters = (term.replace(/^\*+|\*+$/g, "") || term)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/['’‘ʼ]/g, "['’‘ʼ]")
    .replace(/\s+/g, "\\s+");
  const before = new RegExp(`^${inWord}`, "u").test(term) ? `(?<!${inWord})` : "";
  const after = new RegExp(`${inWord}$`, "u").test(term) ? `(?!${inWord})` : "";
  return new RegExp(before + letters + after, "giu");
}

function searchPatterns() {
  const terms = (filter.get("search") ?? "").normalize().matchAll(/["“”„]([^"“”„]+)["“”„]|([^\s"“”„]+)/g);
  return [...terms].map(([, phrase, word]) => (phrase ?? word).trim()).filter(Boolean).map(patternOf);
}

function isAbout(topic) {
  return ["kind", "topic", "subject"].every((key) => !filter.has(key) || filter.get(key) === topic[key]);
}

// The same rules as Selection.places and ReportReviews.behind, in Python.
function meets() {
  const about = data.topics.map(isAbout);
  const patterns = searchPatterns();
  const mentions = (review) => review.marks.some(([topic]) => about[topic]);
  const hasCell = (review, cell) =>
    data.columns.some(({ prefix, values }, at) => prefix + values.get(review.cells[at]) === cell);
  const rules = {
    verdict: (review, name) => data.verdicts[review.verdict] === name,
    by_stars: (review, name) => data.verdicts[review.byStars] === name,
    by_text: (review, name) => data.verdicts[review.byText] === name,
    kind: mentions,
    topic: mentions,
    subject: mentions,
    where: hasCell,
    unless: (review, cell) => !hasCell(review, cell),
    since: (review, day) => review.date >= day,
    until: (review, day) => review.date && review.date <= day,
    compared: (review, side) => ["first", "second"][review.compared] === side,
    trend: (review) => review.isInTrends,
    search: (review) => patterns.every((pattern) => review.text.search(pattern) >= 0),
  };
  const tests = [...filter].filter(([key]) => Object.hasOwn(rules, key));
  return (review) =>
    (filter.has("verdict") || JUDGED.includes(data.verdicts[review.verdict])) &&
    tests.every(([key, value]) => rules[key](review, value));
}

function title() {
  const name = filter.get("topic") ?? filter.get("subject");
  const verdict = filter.get("verdict");
  if (name) return `${KINDS[filter.get("kind")]?.[1] ?? "Reviews about"} “${name}”`;
  return verdict ? `${verdict[0].toUpperCase()}${verdict.slice(1)} reviews` : "Reviews";
}

// What no menu shows is a button that takes it away.
function chip([key, value]) {
  const text = {
    by_stars: `Rated ${value}`,
    by_text: `Text reads ${value}`,
    compared: data.compared[value === "first" ? 0 : 1],
    unless: `Without ${value.replace("=", " ")}`,
    trend: "Without pasted copies and stray dates",
  }[key] ?? `${key}: ${value}`;
  const onclick = () => {
    narrow([...filter].filter((entry) => entry[0] !== key || entry[1] !== value));
    byId("drawer-title").focus();
  };
  return element("button", { type: "button", className: "button", ariaLabel: `Remove: ${text}`, onclick }, `${text} ×`);
}

function sayHowMany() {
  const isSample = data.reviews.length < data.outOf;
  const size = sizes.get(canonical(filter));
  let [headline, remark] = [counted(found.length), found.length > 1 && found[0].date ? "Newest first." : ""];
  if (isSample && size > found.length) {
    headline = `${found.length.toLocaleString("en")} of ${counted(size)}`;
  } else if (isSample && size === undefined) {
    headline = `${counted(found.length)} in the sample`;
  }
  if (isSample && size !== found.length) {
    remark += ` This page holds a sample: ${data.reviews.length.toLocaleString("en")} of ${counted(data.outOf)}.`;
  }
  byId("found").textContent = headline;
  byId("sample").textContent = found.length || isSample ? remark : "Try fewer words or filters. A star lets a word go on, as in refund*.";
}

function markedText(review) {
  // The offsets count code points.
  const letters = [...review.text];
  const pieces = [];
  let at = 0;
  for (const [number, start, stop] of review.marks) {
    const topic = data.topics[number];
    if (start < at || !isAbout(topic)) continue;
    const mark = element("mark", { className: topic.kind, title: `${topic.kind}: ${topic.topic}` });
    mark.append(letters.slice(start, stop).join(""));
    pieces.push(letters.slice(at, start).join(""), mark);
    at = stop;
  }
  return element("p", { dir: "auto" }, ...pieces, letters.slice(at).join(""));
}

function stars(rating) {
  const [, whole] = rating.match(/^([1-5])\/5$/) ?? [];
  const shown = whole ? "★".repeat(whole).padEnd(5, "☆") : rating;
  return element("span", { className: "stars", role: "img", ariaLabel: `Rated ${rating.replace("/", " of ")}` }, shown);
}

function listed(review) {
  const verdict = data.verdicts[review.verdict];
  const cells = data.columns.map(({ name, values }, at) => {
    const value = values.get(review.cells[at]);
    return value && element("bdi", { title: name }, /^[\d.]+$/.test(value) ? `${name} ${value}` : value);
  });
  const about = element(
    "p",
    { className: `about ${verdict}` },
    review.rating ? stars(review.rating) : element("span", { className: "stars" }, verdict),
    review.date && element("time", { dateTime: review.date }, inWords(review.date)),
    ...cells,
    element("span", { className: "source" }, review.source),
  );
  return element("li", { className: "review" }, about, markedText(review));
}

function highlightSearch() {
  const patterns = searchPatterns();
  const ranges = [];
  for (const text of patterns.length ? byId("listed").querySelectorAll("[dir]") : []) {
    for (const node of [...text.childNodes].map((child) => child.firstChild ?? child)) {
      for (const { 0: word, index } of patterns.flatMap((pattern) => [...node.textContent.matchAll(pattern)])) {
        ranges.push(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + word.length }));
      }
    }
  }
  CSS.highlights?.set("searched", ranges.reduce((all, range) => all.add(range), new Highlight()));
}

function showMore() {
  const list = byId("listed");
  const next = found.slice(list.children.length, list.children.length + AT_A_TIME).map(listed);
  list.append(...next);
  byId("more").hidden = byId("stops").hidden = list.children.length === found.length;
  byId("stops").textContent = `The first ${list.children.length.toLocaleString("en")} of ${counted(found.length)} are listed.`;
  highlightSearch();
  return next[0];
}

function show() {
  found = data.reviews.filter(meets());
  byId("drawer-title").textContent = title();
  for (const { update } of menus) update();
  const others = [...filter].filter((entry) => entry[0] !== "search" && !menus.some(({ owns }) => owns(...entry)));
  byId("chips").replaceChildren(...others.map(chip));
  sayHowMany();
  byId("listed").replaceChildren();
  showMore();
}

function narrow(entries) {
  filter = new URLSearchParams(entries);
  history.replaceState(null, "", ADDRESS + filter);
  show();
}

// The address says what is open, so that Back closes the list and a link can be sent on with the page.
function followAddress() {
  if (!location.hash.startsWith(ADDRESS)) return drawer.close();
  if (!data) load();
  filter = new URLSearchParams(location.hash.slice(ADDRESS.length));
  byId("search").value = filter.get("search") ?? "";
  show();
  if (!drawer.open) drawer.showModal();
  byId("drawer-scroll").scrollTop = 0;
}

for (const link of links) link.setAttribute("href", ADDRESS + link.dataset.reviews);
byId("search").oninput = ({ target: { value } }) =>
  narrow([...[...filter].filter(([key]) => key !== "search"), ...(value.trim() ? [["search", value]] : [])]);
byId("more").onclick = () => Object.assign(showMore(), { tabIndex: -1 }).focus();
byId("close").onclick = () => drawer.close();
drawer.onmousedown = ({ target }) => target === drawer && drawer.close();
drawer.onclose = () => {
  if (drawer.open || !location.hash.startsWith(ADDRESS)) return;
  if (isOpenedHere) history.back();
  else history.replaceState(null, "", "#");
};
addEventListener("hashchange", () => {
  isOpenedHere = true;
  followAddress();
});

// Older browsers do not print what is folded, whatever the style says.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  const setOpen = (open) => folded.forEach((one) => (one.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
followAddress();
