// Opens a level file that the user picks or drops on the page.
import { byId } from "./dom.js";
import { openFile } from "./engine.js";

/** As in ../../collection/level_file. */
const MAX_MEBIBYTES = 16;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File} picked
 * @param {LevelFile[]} known files whose encoding, symbols and columns it may share
 */
async function read(picked, known) {
  if (picked.size > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it has more than ${MAX_MEBIBYTES} MiB, which is too much to edit`);
  const namesake = known.find((file) => file.name === picked.name);
  const file = await openFile(picked.name, { ...namesake?.source, base64: await base64Of(picked) });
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
