// No plot draws more than some hundred marks, however many results there are.
const FRAME = { left: 52, right: 404, top: 10, bottom: 190 };
const WIDE_FRAME = { left: 52, right: 1184, top: 16, bottom: 220 };
const MOST_TASKS = 300;
const MOST_NAMED_TASKS = 56;
const CURVE_STEPS = 200;
const COLOURS = ["var(--accent)", "#d97706", "#059669", "#c026d3", "#dc2626", "#0891b2", "#8a8f98"];

const line = (x1, y1, x2, y2, look) => svg("line", { x1, y1, x2, y2, ...look });
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
const dot = (cx, cy, fill, tip) => svg("circle", { cx, cy, r: 4, fill }, svg("title", {}, tip));
const canvas = (frame, height, name) =>
  svg("svg", { viewBox: `0 0 ${frame.right + 16} ${height}`, role: "img", "aria-label": name });
const curve = (points, stroke, width = 2) =>
  svg("polyline", { points: points.join(" "), stroke, fill: "none", "stroke-width": width });
const legend = (names) => html("div", { class: "legend" },
  ...names.map((name, i) => html("span", { style: `color: ${COLOURS[i]}` }, name)));
const showNothing = (id, why) => byId(id).replaceChildren(html("p", { class: "quiet" }, why));

function logScale(values, from, to) {
  const low = Math.log10(values.reduce((a, b) => Math.min(a, b))) - 0.1;
  const high = Math.log10(values.reduce((a, b) => Math.max(a, b))) + 0.1;
  const at = (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from);
  const steps = high - low > 3.5 ? [1] : high - low > 1.8 ? [1, 3]
    : high - low > 0.8 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const ticks = [];
  for (let power = Math.floor(low); power <= high; power += Math.ceil((high - low) / 8)) {
    ticks.push(...steps.map((step) => step * 10 ** power));
  }
  return { at, ticks: ticks.filter((tick) => tick >= 10 ** low && tick <= 10 ** high) };
}

function linearScale(most, count, from, to) {
  const ticks = Array.from({ length: count + 1 }, (_, i) => (most * i) / count);
  return { at: (value) => from + (value / most) * (to - from), ticks };
}

function framedPlot(xTitle, x, xText, y, yText) {
  const { left, right, top, bottom } = FRAME;
  const plot = canvas(FRAME, bottom + 42, xTitle);
  for (const tick of x.ticks) {
    plot.append(line(x.at(tick), top, x.at(tick), bottom, { class: "grid" }),
      label(x.at(tick), bottom + 16, "middle", xText(tick)));
  }
  for (const tick of y.ticks) {
    plot.append(line(left, y.at(tick), right, y.at(tick), { class: "grid" }),
      label(left - 8, y.at(tick) + 4, "end", yText(tick)));
  }
  plot.append(label((left + right) / 2, bottom + 34, "middle", xTitle));
  return plot;
}

// From the first to the last, so that a ranking keeps its shape.
function evenlyChosen(items, most) {
  if (items.length <= most) return items;
  return Array.from({ length: most },
    (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

// Without its folders, unless another task has that name too.
function slantedName(x, y, task) {
  const shortName = (id) => id.slice(id.lastIndexOf("/") + 1);
  const shared = tasks.some((one) => one.task !== task && shortName(one.task) === shortName(task));
  const name = shared ? task : shortName(task);
  const text = label(x, y, "end", name.length > 22 ? `${name.slice(0, 21)}\u2026` : name);
  return filled(text, { transform: `rotate(-55 ${x} ${y})` });
}

function plotSpeedupByTask(choose) {
  const timed = tasks.filter((task) => task.speedup);
  if (timed.length === 0) return showNothing("by-task", "No kernel has a speedup.");
  const shown = evenlyChosen(timed, MOST_TASKS);
  byId("by-task-note").textContent = [
    "Each task's best kernel against LibTorch.",
    shown.some((task) => task.speedups.length > 1) && "A tick marks its slowest right kernel.",
    timed.length < tasks.length &&
      `Tasks with no speedup: ${countText(tasks.length - timed.length)}.`,
    shown.length < timed.length && `${MOST_TASKS} of ${countText(timed.length)}, evenly by rank.`,
  ].filter(Boolean).join(" ");

  const { left, right, top, bottom } = WIDE_FRAME;
  const named = shown.length <= MOST_NAMED_TASKS;
  const ends = shown.flatMap((task) => [task.speedup, task.speedups.at(-1)]);
  const y = logScale([1, ...ends], bottom, top);
  const plot = canvas(WIDE_FRAME, bottom + (named ? 136 : 10), "Speedup by task");
  for (const tick of y.ticks) {
    plot.append(line(left, y.at(tick), right, y.at(tick), { class: tick === 1 ? "parity" : "grid" }),
      label(left - 8, y.at(tick) + 4, "end", `${rounded(tick)}x`));
  }
  const step = Math.min(80, (right - left - 30) / shown.length);
  shown.forEach(({ task, best, speedup, speedups }, i) => {
    const x = left + 30 + step * (i + 0.5);
    const faster = speedup > 1;
    const length = Math.max(1, Math.abs(y.at(speedup) - y.at(1)));
    const end = y.at(1) + (faster ? -length : length);
    const bar = svg("g", {}, svg("title", {}, `${task}: ${ratioText(speedup)}`),
      line(x, y.at(1), x, end, { stroke: COLOURS[faster ? 0 : 1], "stroke-width": 0.7 * step }));
    if (speedups.length > 1) {
      const slowest = y.at(speedups.at(-1));
      bar.append(line(x - 0.45 * step, slowest, x + 0.45 * step, slowest, { stroke: "var(--ink)" }));
    }
    if (named) {
      const digits = speedup.toFixed(speedup < 10 ? 2 : 1);
      const figure = label(x, faster ? end - 4 : end + 11, "middle", digits);
      bar.append(filled(figure, { class: "figure" }), slantedName(x + 3, bottom + 20, task));
    }
    bar.onclick = () => choose(best);
    plot.append(bar);
  });
  byId("by-task").replaceChildren(plot);
}

function plotFastP() {
  if (tasks.length === 0) return showNothing("fast-p", "There are no kernels.");
  const levels = [...groupBy(tasks, "level")].sort(([a], [b]) => a.localeCompare(b));
  const fit = levels.length > 1 && levels.length < COLOURS.length;
  const series = [["All", tasks], ...(fit ? levels : [])];
  const most = Math.min(5, Math.max(2, Math.ceil(tasks[0].speedup)));
  const x = linearScale(most, 2 * most, FRAME.left, FRAME.right);
  const y = linearScale(1, 4, FRAME.bottom, FRAME.top);
  const plot = framedPlot("p", x, rounded, y, (share) => `${100 * share}%`);
  plot.append(line(x.at(1), FRAME.top, x.at(1), FRAME.bottom, { class: "parity" }));
  const curves = series.map(([, members], i) => {
    const points = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
      const p = (most * step) / CURVE_STEPS;
      const fast = members.filter((task) => task.best && (p === 0 || task.speedup > p));
      return [x.at(p), y.at(fast.length / members.length)];
    });
    return curve(points, COLOURS[i], i === 0 ? 3 : 1.25);
  });
  plot.append(...curves.reverse());
  byId("fast-p").replaceChildren(plot, legend(series.map(([name]) => name)));
}

function plotTimeBySize(cases) {
  const timed = cases.filter((one) => one.elements && one.referenceMs);
  const scored = timed.filter((one) => one.scored);
  const shown = (scored.length > 0 ? scored : timed).sort((a, b) => a.elements - b.elements);
  if (shown.length === 0) return showNothing("by-size", "No case of this result was timed.");

  const intervalOf = (one) => [one.high, one.low].map((end) => (one.kernelMs * one.speedup) / end)
    .filter((ms) => ms > 0 && Number.isFinite(ms));
  const times = shown.flatMap((one) => [one.kernelMs, one.referenceMs, ...intervalOf(one)]);
  const x = logScale(shown.map((one) => one.elements), FRAME.left, FRAME.right);
  const y = logScale(times.filter(Boolean), FRAME.bottom, FRAME.top);
  const plot = framedPlot("Elements in the inputs and outputs", x, sizeText, y, timeText);
  ["kernelMs", "referenceMs"].forEach((key, i) => {
    const measured = shown.filter((one) => one[key]);
    const place = (one) => [x.at(one.elements), y.at(one[key])];
    plot.append(curve(measured.map(place), COLOURS[i]), ...measured.map((one) =>
      dot(...place(one), COLOURS[i], `${one.sizes}: ${timeText(one[key])}`)));
  });
  for (const one of shown.filter((each) => intervalOf(each).length === 2)) {
    const [low, high] = intervalOf(one).map(y.at);
    const d = `M${x.at(one.elements) - 6},${low}h12m-6,0V${high}m-6,0h12`;
    plot.append(svg("path", { class: "interval", d, stroke: COLOURS[0], fill: "none" }));
  }
  byId("by-size").replaceChildren(plot, legend(["Kernel", "Reference"]));
}
