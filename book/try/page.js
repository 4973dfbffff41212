// The page's controls. The solver is in worker.js, which starts when it is first asked something.
"use strict";

const [form, problem, working, status, progress, result] =
  ["form", "problem", "working", "status", "progress", "result"]
    .map((id) => document.getElementById(id));
let worker = null;
let asked = 0; // the id of the latest request. Replies to earlier ones are dropped

function say(words, failed = false) {
  status.textContent = words;
  status.classList.toggle("failed", failed);
}

function settle(words, failed) {
  progress.hidden = true;
  result.setAttribute("aria-busy", "false");
  say(words, failed);
}

function fail(error) {
  worker?.terminate();
  worker = null;
  settle(`The solver stopped: ${error.trim().split("\n").pop()}. Press the button to try again.`, true);
}

function receive({ data: { bytes, id, html, error } }) {
  if (error !== undefined) {
    fail(error);
  } else if (bytes !== undefined) {
    progress.value += bytes;
    if (progress.value >= progress.max) {
      progress.removeAttribute("value");
      say("正在启动 Starting Python…");
    }
  } else if (id === asked) {
    result.innerHTML = html; // our Python wrote it, and escaped all that was typed
    settle("完成 Done.");
    result.scrollIntoView({ block: "nearest" });
  }
}

function start() {
  worker = new Worker("try/worker.js", { type: "module" });
  worker.onmessage = receive;
  worker.onerror = (event) => fail(event.message ?? "its scripts could not be loaded");
  progress.value = 0;
  progress.hidden = false;
  say("正在下载 Downloading the solver…");
}

function ask(marking) {
  if (!problem.value.trim()) {
    say("请先输入一道题。 Type a problem first, or pick an example.", true);
    return problem.focus();
  }
  if (!worker) start();
  if (progress.hidden) say("正在计算 Working…");
  result.replaceChildren();
  result.setAttribute("aria-busy", "true");
  status.scrollIntoView({ block: "nearest" });
  worker.postMessage({ id: ++asked, text: problem.value, working: marking ? working.value : undefined });
  history.replaceState(null, "", link());
}

// What follows # never reaches a server.
function link() {
  const fields = Object.entries({ problem: problem.value, working: working.value });
  return new URL(`#${new URLSearchParams(fields.filter(([, text]) => text))}`, location).href;
}

function fill(fields) {
  problem.value = fields.problem ?? "";
  working.value = fields.working ?? "";
  working.closest("details").open ||= Boolean(working.value);
}

function followLink() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (fields.problem === undefined) return;
  fill(fields);
  result.replaceChildren();
}

async function share() {
  history.replaceState(null, "", link());
  try {
    await navigator.clipboard.writeText(link());
    say("链接已复制 The link is copied.");
  } catch {
    say("请复制地址栏中的链接。 The link is in the address bar: copy it from there.");
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  ask(event.submitter.id === "mark");
};
for (const example of document.querySelectorAll("#examples button")) {
  example.onclick = () => {
    fill({ problem: example.firstElementChild.textContent, working: example.dataset.working });
    ask(Boolean(working.value));
  };
}
document.getElementById("share").onclick = share;
onhashchange = followLink;
followLink();

if (location.protocol === "file:" && !status.textContent) {
  say("A browser will not start the solver from a file. Run “python -m http.server” in the " +
    "book's folder, _build/html, and open the address that it prints.", true);
}
for (const button of document.querySelectorAll("button")) button.disabled = Boolean(status.textContent);
