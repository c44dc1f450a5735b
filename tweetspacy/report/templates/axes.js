// What every kind of chart shares: colours, numbers, axes and panels. None of it needs a browser.
"use strict";
const BLUE = "#24629c", ORANGE = "#d9691a", INK = "#1c2733", SOFT = "#586574", RULE = "#e6e9ee";
const PALETTE = [BLUE, ORANGE, "#2a8a6e", "#8a5fb0", "#b5384d", "#937a12", "#1f9bb5", "#d26a9b", "#6b4a2f", SOFT];
const NAMED = new Map(Object.entries({
  anger: "#c0392b", anticipation: "#d98324", disgust: "#7d8b2a", fear: "#7552a3", joy: "#d4a90b", sadness: "#5b7f9e",
  surprise: "#d26a9b", trust: "#2a8a6e", negative: "#b4531a", neutral: "#7d8793", positive: BLUE,
}));
// No quotation marks: ECharts writes this into a saved SVG's attributes as it is.
const FONT = "system-ui, Segoe UI, Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans Arabic, sans-serif";
const MOMENT = /^\d{4}-\d\d(-\d\d(T\d\d:00)?)?$/;
const HOUR = 3600e3, DAY = 24 * HOUR;
const STEPS = { hour: HOUR, day: DAY, week: 7 * DAY, month: 30.5 * DAY, year: 365 * DAY };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const distinct = (rows, key) => [...new Set(rows.map((row) => row[key]))];
const words = (key) => key.replaceAll("_", " ");
// Isolated, so that the # of an Arabic hashtag stays at its start.
const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);
const cut = (text, length) => {
  const letters = [...String(text)];
  return isolated(letters.length > length ? letters.slice(0, length - 1).join("") + "…" : letters.join(""));
};
const textWidth = (text, size = 12) => echarts.format.getTextRect(String(text), `${size}px ${FONT}`).width;
const widest = (texts) => Math.max(...texts.map((text) => textWidth(isolated(text))));

function format(spec, key, value, places) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value ?? "–";
  const share = spec.percent.includes(key), number = share ? 100 * value : value, size = Math.abs(number);
  if (!share && size && size < 1e-4 && !places) return number.toExponential(1);
  const digits = places ? number.toFixed(places) : size >= 100 ? number.toFixed(0) : String(Number(number.toPrecision(3)));
  return digits.replace(/^-(?=[0.]+$)/, "").replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")) + (share ? "%" : "");
}

const axisText = { color: SOFT, fontSize: 11, hideOverlap: true };
const valueAxis = (spec, key, more) => ({
  minInterval: spec.rows.every((row) => Number.isInteger(row[key] ?? 0)) && !spec.percent.includes(key) ? 1 : 0,
  type: "value", splitNumber: 4, splitLine: { lineStyle: { color: RULE } }, axisLine: { show: false },
  axisTick: { show: false }, axisLabel: { ...axisText, formatter: (v) => format(spec, key, v) }, ...more,
});
const labelAxis = (labels, room, more) => ({
  type: "category", data: labels.map(String), inverse: true, axisTick: { show: false }, axisLine: { show: false },
  axisLabel: { color: INK, fontSize: 12, interval: 0, formatter: isolated, width: room - 8, overflow: "truncate" }, ...more,
});

// A scale from zero, with round ends.
function roundScale(values, ticks) {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)], rough = (most - least) / ticks || 1;
  const power = 10 ** Math.floor(Math.log10(rough)), interval = power * [1, 2, 2.5, 5, 10].find((n) => n * power >= rough);
  return { min: interval * Math.floor(least / interval), max: interval * (Math.ceil(most / interval - 1e-9) || 1), interval };
}

const timeOf = (name) => Date.parse(name + "0000-01-01T00:00Z".slice(name.length));

// What runs across a chart: periods on a time axis, so that a gap in the data is a gap, or else labels.
function sequence(spec) {
  const names = distinct(spec.rows, spec.x).map(String), line = { onZero: false, lineStyle: { color: "#b8c0ca" } };
  if (!names.every((name) => (spec.x === "year" ? /^\d{4}$/ : MOMENT).test(name))) {
    const axis = () => ({ type: "category", data: names, axisTick: { show: false }, axisLabel: axisText, axisLine: line });
    return { name: words(spec.x), at: (row) => String(row[spec.x]), adjacent: () => true, axis };
  }
  const times = names.map(timeOf).sort((a, b) => a - b), [first, last] = [times[0], times.at(-1)];
  const step = STEPS[spec.x] ?? Math.min(365 * DAY, ...times.slice(1).map((time, i) => time - times[i]));
  const years = [...new Set([first, last].map((time) => new Date(time).getUTCFullYear()))].join(" to ");
  const axis = (room) => {
    const [values, formatter] = timeTicks(first, last, step, Math.max(2, Math.floor(room / 62)));
    return {
      type: "value", min: first - step / 2, max: last + step / 2, splitLine: { show: false }, axisLine: { ...line, show: true },
      axisTick: { show: true, customValues: values }, axisLabel: { ...axisText, formatter, customValues: values },
    };
  };
  const at = (row) => timeOf(row[spec.x]), onOneDay = last - first < DAY ? `, from ${dayName(first)}` : ",";
  return { name: `${words(spec.x)} (UTC)${onOneDay} ${years}`, at, step, axis, adjacent: (a, b) => at(b) - at(a) < 1.5 * step };
}

const dayName = (time) => `${new Date(time).getUTCDate()} ${MONTHS[new Date(time).getUTCMonth()]}`;

// At most `most` round moments, and how to write them.
function timeTicks(first, last, step, most) {
  const rough = Math.max(step, (last - first) / most), values = [];
  if (rough > 28 * DAY && (step > 7 * DAY || last - first > 200 * DAY)) {
    const months = [1, 2, 3, 6, 12, 24, 60, 120, 600].find((n) => n * 30.5 * DAY >= rough) ?? 1200;
    const start = new Date(first), month = 12 * start.getUTCFullYear() + start.getUTCMonth();
    for (let m = months * Math.floor(month / months); Date.UTC(Math.floor(m / 12), m % 12) <= last; m += months) {
      values.push(Date.UTC(Math.floor(m / 12), m % 12));
    }
    const name = (time) => `${months < 12 ? `${MONTHS[new Date(time).getUTCMonth()]} ` : ""}${new Date(time).getUTCFullYear()}`;
    return [values.filter((time) => time >= first), name];
  }
  const unit = rough > 12 * HOUR ? Math.max(step, DAY) : HOUR;
  const gap = unit === HOUR ? HOUR * [1, 2, 3, 6, 12].find((n) => n * HOUR >= rough) : unit * Math.ceil(rough / unit);
  const round = Math.min(gap, DAY);
  for (let time = round * Math.ceil(first / round); time <= last; time += gap) values.push(time);
  return [values, (time) => (time % DAY ? new Date(time).toISOString().slice(11, 16) : dayName(time))];
}

const caption = (text, more) => ({
  type: "text", silent: true, ...more, style: { text, fill: SOFT, fontSize: 11, fontFamily: FONT, align: "center", verticalAlign: "middle" },
});

// Places a panel for each facet, or one for the whole chart. `draw` gives its axes and series.
function panels(spec, width, { minWidth, panelHeight, indent = 0, across: below, up, key = [] }, draw) {
  const names = spec.facet ? distinct(spec.rows, spec.facet) : [null], start = indent + (up ? 16 : 0);
  const fit = Math.max(1, Math.min(names.length, Math.floor((width - start) / minWidth)));
  const across = Math.ceil(names.length / Math.ceil(names.length / fit));
  const keyHeight = key.length ? 22 * Math.ceil(key.reduce((sum, name) => sum + textWidth(cut(name, 28)) + 45, 0) / width) : 0;
  const step = (width - start) / across, heading = spec.facet ? 24 : 0;
  const height = keyHeight + Math.ceil(names.length / across) * (panelHeight + heading);
  const legend = { show: key.length > 0, top: 0, selectedMode: false, textStyle: { color: INK }, formatter: (name) => cut(name, 28) };
  const option = { grid: [], xAxis: [], yAxis: [], series: [], title: [], legend, graphic: [] };
  if (below) option.graphic.push(caption(below, { x: (width + start) / 2, y: height + 7 }));
  if (up) option.graphic.push(caption(up, { x: 7, y: height / 2, rotation: Math.PI / 2 }));
  names.forEach((name, i) => {
    const rows = spec.rows.filter((row) => !spec.facet || row[spec.facet] === name);
    const panel = draw(rows, NAMED.get(name) ?? BLUE, step, i % across === 0);
    const left = start + (i % across) * step, top = keyHeight + Math.floor(i / across) * (panelHeight + heading);
    const [above, right, under, before] = panel.margins;
    option.grid.push({
      left: left + before, top: top + heading + above, width: step - before - right,
      height: panelHeight - above - under, outerBoundsMode: "none",
    });
    option.xAxis.push({ ...panel.xAxis, gridIndex: i });
    option.yAxis.push({ ...panel.yAxis, gridIndex: i });
    option.series.push(...panel.series.map((one) => ({ ...one, xAxisIndex: i, yAxisIndex: i })));
    if (spec.facet) {
      const inset = textWidth(name, 14) > step - before ? 0 : before;
      const textStyle = { fontSize: 12.5, color: INK, width: step - inset - 4, overflow: "truncate" };
      option.title.push({ text: isolated(String(name)), left: left + inset, top: top + 5, padding: 0, textStyle });
    }
  });
  return [option, height + (below ? 16 : 0)];
}
