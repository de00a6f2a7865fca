// Building elements and wording numbers. Text only ever enters the page as text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

const GROUPED = new Intl.NumberFormat("en");

/** @param {number} count */
export function grouped(count) {
  return GROUPED.format(count);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/**
 * Never rounds some to none, or most to all.
 * @param {number} share
 */
export function percent(share) {
  if (share >= 0.9995 && share < 1) return ">99.9%";
  return share > 0 && share < 0.0005 ? "<0.1%" : PERCENT.format(share);
}

/**
 * A table of figures that scrolls within its frame. Each row starts with its own heading.
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function tableOf(headings, rows) {
  const head = make("thead", "", make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  const body = make("tbody", "");
  for (const [heading, ...cells] of rows) {
    body.append(make("tr", "", make("th", "", heading), ...cells.map((cell) => make("td", "", cell))));
  }
  const frame = make("div", "figures", make("table", "", head, body));
  frame.tabIndex = 0;
  return frame;
}

/**
 * Offers a text as a file.
 * @param {string} text
 * @param {string} type
 * @param {string} fileName
 */
export function download(text, type, fileName) {
  offer(`data:${type};charset=utf-8,${encodeURIComponent(text)}`, fileName);
}

/**
 * Offers what is at an address as a file.
 * @param {string} address
 * @param {string} fileName
 */
export function offer(address, fileName) {
  const link = make("a", "");
  link.href = address;
  link.download = fileName;
  link.click();
}

/**
 * Puts a text in a box and on the clipboard. Where the browser refuses, it selects the text and returns false.
 * @param {string} text
 * @param {HTMLTextAreaElement} box
 */
export async function copyThrough(text, box) {
  box.value = text;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    box.focus();
    box.select();
    return false;
  }
}
