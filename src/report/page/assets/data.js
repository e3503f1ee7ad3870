// The embedded report, unpacked. A time or speedup of 0 was not measured.
const data = JSON.parse(document.getElementById("data").textContent);

const results = data.results.map(
  ([level, task, kernel, defines, dtype, status, reason, passed, speedup, details, cases]) => ({
    level: data.pool[level],
    task: data.pool[task],
    defines: data.pool[defines],
    dtype: data.pool[dtype],
    status: data.pool[status],
    reason: data.pool[reason],
    details: data.pool[details],
    kernel, passed, speedup, cases,
  }));

function casesOf(result) {
  return result.cases.map(([kind, referenceMs, kernelMs, speedup, low, high]) => {
    const [name, sizes, elements, scored, status] = data.pool[kind];
    return { name, sizes, elements, scored, status, referenceMs, kernelMs, speedup, low, high };
  });
}

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(item[key])) groups.set(item[key], []);
    groups.get(item[key]).push(item);
  }
  return groups;
}

// Fastest first. A reference that was timed alone is no candidate.
const tasks = [...groupBy(results.filter((one) => one.kernel || !one.passed), "task")]
  .map(([task, all]) => {
    const passed = all.filter((one) => one.passed).sort((a, b) => b.speedup - a.speedup);
    const speedups = passed.map((one) => one.speedup).filter(Boolean);
    return { task, level: all[0].level, best: passed[0], speedups, speedup: speedups[0] ?? 0 };
  })
  .sort((a, b) => b.speedup - a.speedup);
