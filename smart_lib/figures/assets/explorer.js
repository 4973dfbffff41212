// rows.js calls receiveRows, and each drawings-N.js calls receiveDrawings.
"use strict";

const PAGE = 100; // rows added at a time, which keeps filtering quick however many there are
const form = document.getElementById("filters");
const list = document.getElementById("rows");
const more = document.getElementById("more");
const batches = new Map(); // number → a promise of its drawings
const waiting = new Map(); // number → the function that keeps that promise
let rows = [];
let matches = [];
let batchSize = 1;

const fold = (text) => text.normalize("NFKC").toLowerCase();

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children); // strings become text, never markup
  return node;
}

function receiveRows(received, size) {
  batchSize = size;
  rows = received.map((row, place) => ({ ...row, place, searched: fold(`${row.id} ${row.text}`) }));
  for (const name of ["set", "type", "model"]) {
    for (const value of new Set(rows.map((row) => row[name]))) form.elements[name].add(new Option(value));
  }
  document.getElementById("withheld").hidden = rows.every((row) => row.text);
  filter();
}

function receiveDrawings(number, drawings) {
  waiting.get(number)(drawings);
}

function loadBatch(number) {
  if (!batches.has(number)) {
    batches.set(number, new Promise((resolve, onerror) => {
      waiting.set(number, resolve);
      document.head.append(element("script", { src: `drawings-${number}.js`, onerror }));
    }));
  }
  return batches.get(number);
}

async function draw(row, target) {
  const number = Math.floor(row.place / batchSize);
  try {
    target.innerHTML = (await loadBatch(number))[row.place % batchSize]; // escaped by drawing.py
  } catch {
    batches.delete(number);
    target.textContent = `Could not load drawings-${number}.js. Open the row again to retry.`;
  }
}

function rowElement(row) {
  const outcome = row.right ? "right" : row.answer === null ? "refused" : "wrong";
  const answers = row.right ? row.answer : `${row.answer ?? "no answer"}, should be ${row.gold}`;
  const drawing = element("div", {});
  const summary = element("summary", {},
    element("span", { className: `outcome ${outcome}` }, outcome),
    answers,
    element("span", { className: "about" }, [row.id, row.set, row.type, row.model].join(" · ")),
    element("span", { className: "text", lang: "zh-Hans" }, row.text));
  return element("details", { ontoggle: (event) => event.target.open && draw(row, drawing) }, summary, drawing);
}

function showMore() {
  const shown = list.childElementCount;
  list.append(...matches.slice(shown, shown + PAGE).map(rowElement));
  more.hidden = list.childElementCount === matches.length;
}

function filter() {
  const chosen = Object.fromEntries(new FormData(form));
  const words = fold(chosen.query).split(/\s+/);
  matches = rows.filter((row) =>
    ["set", "type", "model"].every((name) => !chosen[name] || row[name] === chosen[name])
    && { "": true, right: row.right, wrong: !row.right, refused: row.answer === null }[chosen.outcome]
    && words.every((word) => row.searched.includes(word)));
  const right = matches.filter((row) => row.right).length;
  const [found, all] = [matches, rows].map((some) => some.length.toLocaleString("en"));
  const share = matches.length ? `, ${((100 * right) / matches.length).toFixed(1)}% of them right` : "";
  document.getElementById("count").textContent = rows.length
    ? `${found} of ${all} predictions${share}`
    : "There are no predictions yet. The evaluation chapter makes them when the book is built.";
  list.replaceChildren();
  showMore();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", showMore);
try {
  document.documentElement.dataset.theme = localStorage.getItem("mode"); // the book's theme switch
} catch {
  // Storage is off, so the system's theme applies.
}
