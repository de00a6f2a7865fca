// The library's rules, graph and analysis, as WebAssembly. The page has no other copy of them.
import { bytesOf } from "./data.js";
import { byId } from "./dom.js";

/** A graph with more states is built by a worker, so that the page never freezes. */
const MAX_STATES_AT_ONCE = 5000;

/** @typedef {{ reply: any, numbers: Int32Array }} Answer */

/**
 * Sends one request to an instance of the engine. It uses nothing outside itself, since the worker
 * gets its source text.
 * @param {WebAssembly.Instance} instance
 * @param {object} request
 * @returns {Answer}
 */
function ask(instance, request) {
  const engine = /** @type {Record<string, any>} */ (instance.exports);
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  const at = engine.request_at(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer, at, bytes.length).set(bytes);
  engine.answer();
  const { buffer } = engine.memory;
  const reply = new TextDecoder().decode(new Uint8Array(buffer, engine.reply_at() >>> 0, engine.reply_length()));
  const numbers = new Int32Array(buffer, engine.numbers_at() >>> 0, engine.numbers_length()).slice();
  return { reply: JSON.parse(reply), numbers };
}

const WORKER = `onmessage = async ({ data }) => {
  try {
    const answer = (${ask})((await WebAssembly.instantiate(data.code)).instance, data.request);
    postMessage(answer, [answer.numbers.buffer]);
  } catch (error) {
    postMessage({ reply: { error: "the browser gave up on this graph: " + error.message } });
  }
};`;

const code = bytesOf(byId("engine").textContent ?? "");
const { instance } = await WebAssembly.instantiate(code);

/**
 * @param {string} grid a grid with a red marble on it
 * @param {string} letter D, L, R or U
 * @returns {Tilted}
 */
export function tilt(grid, letter) {
  return ask(instance, { tilt: { grid, letter } }).reply;
}

/**
 * The graph, if it is small enough to be built at once.
 * @param {string} grid
 */
export function graphAtOnce(grid) {
  const answer = ask(instance, { graph: { grid, maxStates: MAX_STATES_AT_ONCE } });
  return answer.reply.error ? null : graphOf(answer);
}

/**
 * The graph, however large. It rejects with an error for people to read, and never settles once aborted.
 * @param {string} grid
 * @param {AbortSignal} signal
 * @returns {Promise<Graph>}
 */
export function graphInBackground(grid, signal) {
  const address = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  const worker = new Worker(address);
  const end = () => {
    worker.terminate();
    URL.revokeObjectURL(address);
  };
  signal.addEventListener("abort", end);
  worker.postMessage({ code, request: { graph: { grid } } });
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the browser cannot build the graph in the background"));
    worker.onmessage = ({ data }) => {
      end();
      if (data.reply.error) reject(new Error(data.reply.error));
      else resolve(graphOf(data));
    };
  });
}

/**
 * @param {Answer} answer
 * @returns {Graph}
 */
function graphOf({ reply, numbers }) {
  const { states } = reply.measures;
  return { ...reply, distances: numbers.subarray(0, states), next: numbers.subarray(states) };
}
