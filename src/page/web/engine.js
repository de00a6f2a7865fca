// The library's rules, graph and analysis, as WebAssembly. The page has no other copy of them.
import { bytesOf } from "./data.js";
import { byId } from "./dom.js";

/** A graph with more states is built by a worker, so that the page never freezes. */
const MAX_STATES_AT_ONCE = 5000;
const MAX_STATES_OF_AN_EDIT = 1_000_000;
/** About a twentieth of a second's work. */
const STATES_A_PART = 150_000;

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

const WORKER = `let started;
onmessage = async ({ data }) => {
  try {
    started ??= await WebAssembly.instantiate(data.code);
    const answer = (${ask})(started.instance, data.request);
    postMessage(answer, [answer.numbers.buffer]);
  } catch (error) {
    postMessage({ reply: { error: "the browser gave up on this graph: " + error.message } });
  }
};`;
const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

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
 * The graph, if it and the search without blue are small enough to be done at once.
 * @param {string} grid
 */
export function graphAtOnce(grid) {
  const answer = ask(instance, { graph: { grid, maxStates: MAX_STATES_AT_ONCE } });
  return answer.reply.error || answer.reply.gaveUpWithoutBlue ? null : graphOf(answer);
}

/**
 * The graph, however large.
 * @param {string} grid
 * @param {AbortSignal} signal
 */
export function graphInBackground(grid, signal) {
  return inBackground(signal, async (askWorker) => graphOf(await askWorker({ graph: { grid } })));
}

/**
 * Why a grid is no board, or null if it is one.
 * @param {string} grid
 * @returns {string | null}
 */
export function faultOf(grid) {
  return ask(instance, { fault: { grid } }).reply.fault;
}

/**
 * The first board in a text of any form.
 * @param {string} text
 * @returns {{ name: string | null, grid: string, hasMore: boolean } | { error: string }}
 */
export function readBoard(text) {
  return ask(instance, { read: { text } }).reply;
}

/**
 * Hands over what each toggle, or each move of a piece, does to a column: at once on a small board,
 * and otherwise part by part.
 * @param {{ grid: string, piece: number | null, isTile: boolean, isOfSides: boolean, column: string }} question
 * @param {number} states of the board as it is, as a guess at those of its edits
 * @param {AbortSignal} signal
 * @param {(effects: Effect[], edits: number) => void} onPart
 */
export async function findEffects(question, states, signal, onPart) {
  const take = Math.ceil(STATES_A_PART / (states + question.grid.length));
  if (take >= question.grid.length) {
    const { reply } = ask(instance, { overlay: { ...question, skip: 0, take, maxStates: MAX_STATES_AT_ONCE } });
    if (!reply.effects.some((/** @type {Effect} */ effect) => effect.isTooLarge)) return onPart(reply.effects, reply.edits);
  }
  await inBackground(signal, async (askWorker) => {
    for (let skip = 0, edits = 1; skip < edits; skip += take) {
      const { reply } = await askWorker({ overlay: { ...question, skip, take, maxStates: MAX_STATES_OF_AN_EDIT } });
      edits = reply.edits;
      onPart(reply.effects, edits);
    }
  });
}

/**
 * @param {string} grid
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export function findAdvice(grid, signal) {
  return replyInBackground({ advice: { grid, maxStates: MAX_STATES_OF_AN_EDIT } }, signal);
}

/**
 * Lends a job a worker. It rejects with an error for people to read, and never settles once aborted.
 * @template Result
 * @param {AbortSignal} signal
 * @param {(askWorker: (request: object) => Promise<Answer>) => Promise<Result>} job
 */
async function inBackground(signal, job) {
  const worker = new Worker(WORKER_ADDRESS);
  signal.addEventListener("abort", () => worker.terminate());
  /** @type {(request: object) => Promise<Answer>} */
  const askWorker = (request) =>
    new Promise((resolve, reject) => {
      worker.onerror = () => signal.aborted || reject(new Error("the browser cannot work in the background"));
      worker.onmessage = ({ data }) => {
        if (signal.aborted) return;
        if (data.reply.error) reject(new Error(data.reply.error));
        else resolve(data);
      };
      worker.postMessage({ code, request });
    });
  try {
    return await job(askWorker);
  } finally {
    worker.terminate();
  }
}

/**
 * @param {Answer} answer
 * @returns {Graph}
 */
function graphOf({ reply, numbers }) {
  const { states } = reply.measures;
  return { ...reply, distances: numbers.subarray(0, states), next: numbers.subarray(states) };
}

/**
 * A level's figures for the list, unless it is too large to be analyzed at once.
 * @param {string} grid
 * @returns {Outline}
 */
export function outlineAtOnce(grid) {
  return ask(instance, { outline: { grid, maxStates: MAX_STATES_AT_ONCE } }).reply;
}

/**
 * @param {string} grid
 * @returns {Promise<Outline>}
 */
export function outlineInBackground(grid) {
  return replyInBackground({ outline: { grid, maxStates: MAX_STATES_OF_AN_EDIT } });
}

/**
 * @param {string} name
 * @param {FileSource} source
 * @returns {Promise<LevelFile>}
 */
export function openFile(name, source) {
  return replyInBackground({ open: { name, source } });
}

/**
 * Work from release 0.3 has a description of its file, and gets a file of that form.
 * @param {LevelFile & { form: object }} old
 * @returns {LevelFile}
 */
export function upgradeFile({ name, form, levels }) {
  const { source = { base64: "" } } = ask(instance, { upgrade: { name, form, levels } }).reply;
  return { name, source, levels, unread: [] };
}

/**
 * The file with just the changes to its levels. It rejects with the reason if the file cannot take those.
 * @param {LevelFile} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<Download>}
 */
export function saveFile({ name, source, levels }, signal) {
  return replyInBackground({ save: { name, source, levels, maxStates: MAX_STATES_OF_AN_EDIT } }, signal);
}

/**
 * Its levels alone, in a new file.
 * @param {LevelFile} file
 * @returns {Promise<Download>}
 */
export function saveAsNewFile({ levels }) {
  return replyInBackground({ saveAsNew: { levels } });
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
function replyInBackground(request, signal = new AbortController().signal) {
  return inBackground(signal, async (askWorker) => (await askWorker(request)).reply);
}
