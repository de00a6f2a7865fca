// The chart of the depths, in which any two collections can be compared.
import { depthDistributionChart, MOST_CHARTED } from "./charts.js";
import { byId } from "./dom.js";

/**
 * @param {Totals[]} charted those that the other charts have
 * @param {Totals[]} listed all that the page has
 */
export function showDepths(charted, listed) {
  const [one, other] = ["depths-of", "depths-against"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
  const logarithmic = /** @type {HTMLInputElement} */ (byId("depths-logarithmic"));
  const choices = [...listed, ...charted.slice(-1)];
  one.append(new Option(listed.length > MOST_CHARTED ? `The first ${MOST_CHARTED} collections` : "Every collection", ""));
  for (const select of [one, other]) select.append(...choices.map(({ name }, place) => new Option(name, String(place))));
  other.value = String(listed.length - 1);
  one.hidden = charted.length === 1;
  const show = () => {
    byId("depths-second").hidden = one.value === "";
    const chosen = one.value === "" ? charted : [one, other].map(({ value }) => choices[Number(value)]);
    byId("depths-chart").replaceChildren(depthDistributionChart(chosen, logarithmic.checked));
  };
  for (const control of [one, other, logarithmic]) control.onchange = show;
  show();
}
