// The table holds one page of rows, so its cost does not grow with the results.
const PAGE_ROWS = 15;
const COLUMNS = {
  task: "Task", kernel: "Kernel", dtype: "Type", status: "Status", reason: "Reason",
  speedup: "Speedup",
};
const view = { sorted: results, matching: results, key: "", sign: 1, first: 0, chosen: null };

const statusText = (status, passed) => html("span", { class: passed ? "good" : "bad" }, status);

function showChosen(result) {
  view.chosen = result;
  const cases = casesOf(result);
  byId("selected-task").textContent = result.task;
  byId("selected-kernel").textContent = `${result.kernel || "No kernel"} ${result.defines}`.trim();
  byId("details").textContent = result.details;
  fillTable("cases", ["Case", "Sizes", "Status", "Reference", "Kernel", "Speedup", "95% interval"],
    cases.map((one) => [one.name, one.sizes, statusText(one.status, one.status === "Passed"),
      timeText(one.referenceMs), timeText(one.kernelMs), ratioText(one.speedup),
      one.high ? `${rounded(one.low)} to ${rounded(one.high)}` : ""]));
  plotTimeBySize(cases);
  showRows();
}

function choose(result) {
  showChosen(result);
  byId("selected").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function resultRow(result) {
  const { task, kernel, dtype, status, passed, reason, speedup } = result;
  const row =
    tableRow("td", [task, kernel, dtype, statusText(status, passed), reason, ratioText(speedup)]);
  row.classList.toggle("chosen", result === view.chosen);
  row.tabIndex = 0;
  row.onclick = () => choose(result);
  row.onkeydown = (event) => { if (event.key === "Enter") choose(result); };
  return row;
}

function showRows() {
  const { matching, first } = view;
  const rows = matching.slice(first, first + PAGE_ROWS);
  byId("results").tBodies[0].replaceChildren(...rows.map(resultRow));
  byId("range").textContent = rows.length === 0 ? "No results"
    : `${countText(first + 1)} to ${countText(first + rows.length)} of ${countText(matching.length)}`;
  byId("previous").disabled = first === 0;
  byId("next").disabled = first + PAGE_ROWS >= matching.length;
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const level = byId("level").value;
  const status = byId("status").value;
  const wordsOf = (one) =>
    (one.words ??= `${one.task} ${one.kernel} ${one.defines} ${one.reason}`.toLowerCase());
  view.matching = view.sorted.filter((one) => (!level || one.level === level) &&
    (!status || one.status === status) && words.every((word) => wordsOf(one).includes(word)));
  view.first = 0;
  showRows();
}

function sortBy(key, heading) {
  const firstSign = key === "speedup" ? -1 : 1;
  const sign = view.key === key ? -view.sign : firstSign;
  // Empty cells go last in either direction.
  const order = (a, b) => !a - !b || sign * ((a > b) - (a < b));
  Object.assign(view, { key, sign, sorted: [...results].sort((a, b) => order(a[key], b[key])) });
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  applyFilters();
}

function showHeader() {
  byId("counts").textContent = data.counts;
  byId("device").textContent = [data.device, ...data.versions].join(" \u00b7 ");
  for (const notice of [data.caveat, ...data.problems.map((text) => `Incomplete: ${text}`)]) {
    if (notice) byId("notices").append(html("p", { class: "notice" }, notice));
  }
  fillTable("levels", data.levelTitles, data.levelRows);
  fillTable("sampled", data.sampledTitles, data.sampledRows);
}

function connectControls() {
  byId("results").tHead.append(html("tr", {}, ...Object.entries(COLUMNS).map(([key, title]) => {
    const heading = html("th", {}, html("button", {}, title));
    heading.onclick = () => sortBy(key, heading);
    return heading;
  })));
  for (const key of ["level", "status"]) {
    for (const value of [...groupBy(results, key).keys()].sort()) {
      byId(key).append(html("option", { value }, value));
    }
  }
  for (const id of ["search", "level", "status"]) byId(id).oninput = applyFilters;
  for (const [id, step] of [["previous", -PAGE_ROWS], ["next", PAGE_ROWS]]) {
    byId(id).onclick = () => {
      view.first += step;
      showRows();
    };
  }
}

showHeader();
connectControls();
plotSpeedupByTask(choose);
plotFastP();
if (results.length > 0) showChosen(results[0]);
else showRows();
