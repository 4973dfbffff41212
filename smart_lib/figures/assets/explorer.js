// rows.js calls receiveRows, and each drawings-*.js calls receiveDrawings.
// The address holds the view: every change goes there first, and the page is drawn from it.
"use strict";

const PAGE = 50; // rows added at a time, which keeps filtering quick however many there are
const CHOICES = ["set", "model", "type"];
const byId = (id) => document.getElementById(id);
const [form, list, more] = ["filters", "rows", "more"].map(byId);
const batches = new Map(); // a script's name → a promise of its drawings
const waiting = new Map(); // a script's name → the function that keeps that promise
let rows = [];
let matches = [];
let opening = {}; // the view of an address that names none

const fold = (text) => text.normalize("NFKC").toLowerCase();
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const view = () => (location.search ? Object.fromEntries(new URLSearchParams(location.search)) : opening);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children); // strings become text, never markup
  return node;
}

function receiveRows({ batch, sets, runs }) {
  rows = runs.flatMap(({ record, set, model, rows }) => rows.map((fields, place) => {
    const [id, type, outcome, answer, confidence, equation, reason] = fields;
    const [text = "", gold, goldEquation] = sets[set][id] ?? [];
    const script = equation !== undefined && `drawings-${record}-${Math.floor(place / batch)}.js`;
    return {
      set, model, type, id, outcome, answer, confidence, equation, reason, text, gold, goldEquation,
      script, place: place % batch, key: `${record}/${id}`, searched: fold(`${id} ${text}`),
    };
  }));
  const first = rows.find((row) => row.text) ?? rows[0];
  opening = first ? { set: first.set, model: first.model } : {};
  for (const name of CHOICES) {
    for (const value of new Set(rows.map((row) => row[name]))) form.elements[name].add(new Option(value));
  }
  render();
}

function receiveDrawings(script, drawings) {
  waiting.get(script)(drawings);
}

async function draw(row, target) {
  if (!batches.has(row.script)) {
    batches.set(row.script, new Promise((resolve, onerror) => {
      waiting.set(row.script, resolve);
      document.head.append(element("script", { src: row.script, onerror }));
    }));
  }
  try {
    target.innerHTML = (await batches.get(row.script))[row.place]; // escaped by drawing.py
  } catch {
    batches.delete(row.script);
    target.textContent = `Could not load ${row.script}. Open the row again to retry.`;
  }
}

// A record holds a refusal's confidence, and only a kept result holds its words.
function refusal(row) {
  return row.reason ?? (row.confidence === null
    ? "It was refused on sight, or no reading of it could be solved."
    : `Unsure: its best reading had a confidence of only ${row.confidence}.`);
}

function comparison(row) {
  const line = (tag, name, ...cells) => element("tr", {},
    element("th", {}, name), ...cells.map((cell) => element(tag, {}, cell)));
  const table = element("table", {},
    line("th", "Compared", "Ours", "Gold"),
    line("td", "Answer", row.answer || "none", row.gold ?? "not in this build"));
  if (row.equation || row.goldEquation) {
    const ours = row.equation || (row.answer ? "not kept" : "none");
    table.append(line("td", "Equation", ours, row.goldEquation ?? "this set has none"));
  }
  return table;
}

function rowElement(row) {
  const gold = row.gold ? `, should be ${row.gold}` : "";
  const said = { right: row.answer, wrong: row.answer + gold, refused: `no answer${gold}` }[row.outcome];
  const about = [`id ${row.id}`, row.set, row.model, row.type !== "none" && row.type, !row.script && "no graph"];
  const summary = element("summary", {},
    element("span", { className: "outcome" }, row.outcome), said,
    element("span", { className: "text", lang: "zh-Hans" }, row.text),
    element("span", { className: "about" }, about.filter(Boolean).join(" · ")));
  if (!row.answer) summary.append(element("span", { className: "about" }, refusal(row)));
  const body = element("div", {});
  const details = element("details", { className: row.outcome, open: row.key === view().open }, summary, body);
  details.ontoggle = () => {
    if (!details.open) return;
    const drawing = element("div", {}, row.script ? "Loading…" : "No graph was kept for this prediction.");
    body.replaceChildren(comparison(row), drawing);
    if (row.script) draw(row, drawing);
  };
  summary.onclick = () => {
    if (!details.open) go({ ...view(), open: row.key }, "pushState");
    else if (view().open === row.key) go({ ...view(), open: "" }, "replaceState");
  };
  return details;
}

function matching({ outcome, query = "", ...chosen }) {
  const words = fold(query).split(/\s+/);
  return rows.filter((row) =>
    CHOICES.every((name) => !chosen[name] || row[name] === chosen[name])
    && (!outcome || (outcome === "missed" ? row.outcome !== "right" : row.outcome === outcome))
    && words.every((word) => row.searched.includes(word)));
}

function whyEmpty(chosen) {
  if (!rows.length) return "There are no recorded predictions. `smart record` makes them.";
  const ways = [...form.elements].filter(({ name }) => chosen[name]).flatMap(({ name, labels }) => {
    const found = matching({ ...chosen, [name]: "" }).length;
    const filter = `${labels[0].firstChild.data.trim()} “${chosen[name]}”`;
    return found ? `Without ${filter} you would see ${counted(found, "prediction")}.` : [];
  });
  const unworded = chosen.query && matching({ ...chosen, query: "" }).some((row) => !row.text);
  return ["No recorded prediction fits all these filters.", ...ways,
    unworded ? "Problems that are shown without their words can only be found by id." : ""].join(" ");
}

function tally(chosen) {
  const count = (outcome) => matches.filter((row) => row.outcome === outcome).length;
  const said = (outcome) => `${count(outcome).toLocaleString("en")} ${outcome}`;
  const share = ((100 * count("right")) / matches.length).toFixed(1);
  const outcomes = `: ${said("right")} (${share}%), ${said("wrong")}, ${said("refused")}`;
  return `${counted(matches.length, "prediction")}${chosen.outcome ? "" : outcomes}.`;
}

function showMore(atLeast = 0) {
  const shown = list.childElementCount;
  list.append(...matches.slice(shown, Math.max(shown + PAGE, atLeast)).map(rowElement));
  more.hidden = list.childElementCount === matches.length;
}

function render() {
  const chosen = view();
  for (const field of form.elements) {
    if (field.value !== (chosen[field.name] ?? "")) field.value = chosen[field.name] ?? "";
  }
  matches = matching(chosen).sort((a, b) => !a.script - !b.script);
  const drawn = matches.filter((row) => row.script).length;
  byId("count").textContent = matches.length ? tally(chosen) : whyEmpty(chosen);
  byId("drawn").textContent = drawn
    ? `Graphs were kept for ${drawn.toLocaleString("en")} of these, which come first. They favour the errors.`
    : "No graphs were kept for these.";
  byId("drawn").hidden = drawn === matches.length;
  for (const set of ["cmath-test", "sample"]) byId(set).hidden = !matches.some((row) => row.set === set && row.text);
  byId("withheld").hidden = !matches.some((row) => row.gold && !row.text);
  const open = matches.findIndex((row) => row.key === chosen.open);
  list.replaceChildren();
  showMore(open + 1);
  list.children[open]?.scrollIntoView();
}

function go(chosen, how) {
  const named = Object.entries(chosen).filter(([name, value]) => value || name === "set");
  history[how](null, "", `?${new URLSearchParams(named)}`);
}

form.addEventListener("input", ({ target }) => {
  const typing = target.name === "query" && view().query; // one step back undoes a whole search
  go(Object.fromEntries(new FormData(form)), typing ? "replaceState" : "pushState");
  render();
});
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => showMore());
addEventListener("popstate", render);
history.scrollRestoration = "manual";
try {
  document.documentElement.dataset.theme = localStorage.getItem("mode"); // the book's theme switch
} catch {
  // Storage is off, so the system's theme applies.
}
