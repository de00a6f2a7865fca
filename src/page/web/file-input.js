// Opens a level file that the user picks or drops on the page.
import { byId } from "./dom.js";
import { openFile } from "./engine.js";

const MAX_MEGABYTES = 32;

/**
 * The text of a file in UTF-8, or in UTF-16 with its mark. Any other encoding would be a guess, so it gives null.
 * @param {Uint8Array} bytes
 */
function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-32, and UTF-16 without a mark, decode without an error but are full of zeros.
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/**
 * @param {File} picked
 * @param {LevelFile[]} known files whose symbols and columns it may share
 */
async function read(picked, known) {
  const { name, size } = picked;
  const remedy = "Open it with the command “tiltgraph edit FILE -o editor.html”";
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB. ${remedy}`);
  const text = textOf(new Uint8Array(await picked.arrayBuffer()));
  if (text === null) throw new Error(`it is not text in UTF-8 or UTF-16. ${remedy}`);
  const namesake = known.find((file) => file.name === name);
  const file = await openFile(name, text, namesake?.form ?? null);
  if (file.levels.length > 0) return file;
  const [first] = file.unread;
  throw new Error(first ? `line ${first.line}: ${first.cause}` : "it holds no board");
}

/**
 * @param {() => LevelFile[]} knownFiles
 * @param {(file: LevelFile) => void} onOpen
 * @param {(message: string) => void} onFault
 */
export function listenForFiles(knownFiles, onOpen, onFault) {
  const picker = /** @type {HTMLInputElement} */ (byId("file-picker"));
  /** @param {File[]} files */
  const take = ([picked, ...others]) => {
    if (others.length > 0) onFault("Drop one file at a time.");
    else if (picked) read(picked, knownFiles()).then(onOpen, (error) => onFault(`${picked.name} is not opened: ${error.message}.`));
  };
  byId("open-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take(Array.from(picker.files ?? []));
    // Otherwise picking the same file again would be no change.
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(Array.from(event.dataTransfer.files));
  });
}
