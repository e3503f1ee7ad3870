// Users' text enters the page only here, as text nodes.
const byId = (id) => document.getElementById(id);

function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, ...rest) => filled(document.createElement(tag), ...rest);
const svg = (tag, ...rest) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

const tableRow = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell || "-")));

// A column of empty cells is left out.
function fillTable(id, titles, rows) {
  const used = titles.map((_, i) => rows.some((cells) => cells[i]));
  const rowOf = (tag, cells) => tableRow(tag, cells.filter((_, i) => used[i]));
  const body = html("tbody");
  for (const cells of rows) body.append(rowOf("td", cells));
  byId(id).replaceChildren(html("thead", {}, rowOf("th", titles)), body);
  byId(id).hidden = rows.length === 0;
}

const rounded = (value) => String(Number(value.toPrecision(3)));
const countText = (count) => count.toLocaleString("en");
const sizeText = new Intl.NumberFormat("en", { notation: "compact" }).format;

function ratioText(ratio) {
  if (!ratio) return "";
  return `${ratio < 0.1 ? ratio.toPrecision(2) : ratio.toFixed(2)}x`;
}

function timeText(ms) {
  if (!ms) return "";
  if (ms < 1) return `${rounded(ms * 1000)} \u00b5s`;
  return ms < 1000 ? `${rounded(ms)} ms` : `${rounded(ms / 1000)} s`;
}
