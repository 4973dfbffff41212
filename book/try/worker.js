// Runs Python and the network away from the page, which so stays responsive. To each request,
// {id, text, working}, it answers {id, html} or {id, error}. While it loads, it sends {bytes}.
import { loadPyodide } from "./pyodide.mjs";
import * as ort from "./ort.wasm.bundle.min.mjs";

const HOME = "/home/pyodide"; // Python's working folder, from which it also imports
const ARRAYS = {
  float32: Float32Array, float64: Float64Array,
  int32: Int32Array, int64: BigInt64Array, bool: Uint8Array,
};

// Pyodide and ONNX Runtime fetch their own files, so this is the one place to count them all.
const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  const counter = new WritableStream({ write: (chunk) => postMessage({ bytes: chunk.length }) });
  response.clone().body.pipeTo(counter).catch(() => {}); // its reader will report a failure
  return response;
};
const bytesOf = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());

async function loadNetwork() {
  ort.env.wasm.numThreads = 1; // threads need headers that a static site cannot set
  const [runtime, graph] = ["ort-wasm-simd-threaded.wasm", "model.onnx"].map(bytesOf);
  ort.env.wasm.wasmBinary = await runtime;
  const network = await ort.InferenceSession.create(await graph);
  return async (heads, buffers) => {
    const data = buffers.toJs();
    const feeds = JSON.parse(heads).map(([name, type, shape], at) => [
      name, new ort.Tensor(type, new ARRAYS[type](data[at].buffer), shape),
    ]);
    const outputs = await network.run(Object.fromEntries(feeds));
    return network.outputNames.map((name) => outputs[name]);
  };
}

async function loadSession() {
  const [pyodide, run, ...archives] = await Promise.all([
    loadPyodide(), loadNetwork(), bytesOf("packages.zip"), bytesOf("library.zip"),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: HOME });
  const { Session, in_javascript } = pyodide.pyimport("smart_lib.book.browser_session");
  return Session(`${HOME}/model`, in_javascript(run));
}

const session = loadSession();
let queue = Promise.resolve();

onmessage = ({ data: { id, text, working } }) => {
  queue = queue
    .then(async () => postMessage({ id, html: await (await session).reply(text, working) }))
    .catch((error) => postMessage({ id, error: String(error.message ?? error) }));
};
// Pyodide only logs a file that it could not fetch, and would leave the page waiting.
onunhandledrejection = (event) => {
  event.preventDefault();
  postMessage({ error: String(event.reason.message ?? event.reason) });
};
