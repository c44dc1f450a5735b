// The charts that have axes. Each turns a `Chart` block and a width into an ECharts option and a height.
"use strict";
const seriesOf = (spec) => (spec.series ? distinct(spec.rows, spec.series) : [null]);
const seriesColour = (spec, name, i, base) => (spec.series ? NAMED.get(name) ?? PALETTE[i % PALETTE.length] : base);
const upperEnd = (spec, row) => Math.max(row[spec.y], row[spec.interval?.[1]] ?? -Infinity);

function whiskers(spec, rows, places, colour, shift = 0) {
  if (!spec.interval) return [];
  const data = rows.map((row, i) => [...spec.interval.map((key) => row[key]), places[i]]).filter(([low]) => low !== null);
  const renderItem = (_, api) => {
    const [[x1, middle], [x2]] = [0, 1].map((end) => api.coord([api.value(end), api.value(2)])), y = middle + shift;
    const points = [[x1, y - 3], [x1, y + 3], [x1, y], [x2, y], [x2, y - 3], [x2, y + 3]];
    return { type: "polyline", shape: { points }, style: { stroke: colour, fill: "none" } };
  };
  return [{ type: "custom", data, renderItem, encode: { x: [0, 1], y: 2 }, silent: true, clip: true, z: 3 }];
}

function bar(spec, width) {
  const sizes = spec.facet ? distinct(spec.rows, spec.facet).map((f) => spec.rows.filter((r) => r[spec.facet] === f).length) : [spec.rows.length];
  const most = Math.max(...sizes), pitch = spec.facet ? 18 : most > 12 ? 21 : most > 4 ? 27 : spec.lead ? 210 / Math.max(3, most) : 44;
  const peak = Math.max(...spec.rows.map((row) => upperEnd(spec, row)));
  const longest = Math.min(Math.max(190, width / 3), widest(spec.rows.map((row) => row[spec.x])) + 16);
  const size = { minWidth: Math.max(200, Math.min(190, longest) * 1.7), panelHeight: most * pitch + (spec.facet ? 16 : 8), across: words(spec.y) };
  return panels(spec, width, size, (rows, colour, step) => {
    const room = Math.min(step * 0.58, longest);
    const text = (row) => format(spec, spec.y, row[spec.y], spec.percent.includes(spec.y) && (peak < 0.05 ? 2 : 1));
    const isNamed = !spec.facet && rows.every((row) => NAMED.has(row[spec.x]));
    const data = rows.map((row) => ({
      row, value: row[spec.y], itemStyle: { color: row[spec.highlight] ? ORANGE : isNamed ? NAMED.get(row[spec.x]) : colour, borderRadius: 2 },
    }));
    // Labels sit on an invisible point, past the end of the interval if there is one.
    const ends = rows.map((row, i) => ({ row, value: [upperEnd(spec, row), i] }));
    const label = { show: true, position: "right", ...axisText, formatter: ({ data }) => text(data.row) };
    return {
      margins: [0, 50, spec.facet ? 16 : 8, room],
      xAxis: { type: "value", show: false, max: peak > 0 ? peak : null },
      yAxis: labelAxis([...rows.map((row) => row[spec.x]), ...Array(most - rows.length).fill("")], room),
      series: [
        { type: "bar", data, barWidth: "62%", barMaxWidth: 38 },
        { type: "scatter", data: ends, symbolSize: 1, itemStyle: { color: "transparent", opacity: 1 }, label },
        ...whiskers(spec, rows, rows.map((_, i) => i), INK),
      ],
    };
  });
}

function dots(spec, width) {
  const labels = distinct(spec.rows, spec.x), names = seriesOf(spec), indent = Math.min(widest(labels) + 8, 300, width * 0.48);
  const scale = roundScale(spec.rows.flatMap((row) => [row[spec.y], upperEnd(spec, row)]), 4);
  const size = { minWidth: 200, panelHeight: labels.length * (16 + 7 * names.length) + 26, indent, across: words(spec.y), key: spec.series ? names : [] };
  return panels(spec, width, size, (rows, base, step, first) => ({
    margins: [0, 50, 26, 10],
    xAxis: valueAxis(spec, spec.y, scale),
    yAxis: labelAxis(labels, indent + 10, { show: first }),
    series: names.flatMap((name, i) => {
      const own = rows.filter((row) => !spec.series || row[spec.series] === name), places = own.map((row) => labels.indexOf(row[spec.x]));
      const color = seriesColour(spec, name, i, base), shift = 10 * (i - (names.length - 1) / 2);
      const points = (at) => own.map((row, j) => ({ row, value: [at(row), places[j]] }));
      const label = { show: true, position: "right", offset: [2, shift], ...axisText, formatter: ({ data }) => format(spec, spec.y, data.row[spec.y], spec.percent.includes(spec.y) ? 1 : 2) };
      return [
        { type: "scatter", name: name ?? undefined, symbolSize: 8, symbolOffset: [0, shift], itemStyle: { color, opacity: 1 }, data: points((row) => row[spec.y]) },
        { type: "scatter", symbolSize: 1, itemStyle: { color: "transparent", opacity: 1 }, label, data: points((row) => upperEnd(spec, row)) },
        ...whiskers(spec, own, places, color, shift),
      ];
    }),
  }));
}

function column(spec, width) {
  const along = sequence(spec), scale = roundScale(spec.rows.map((row) => row[spec.y]), 5);
  return panels(spec, width, { minWidth: 240, panelHeight: 250, across: along.name, up: words(spec.y) }, (rows, colour, step) => {
    const missing = along.step ? rows.filter((row) => row[spec.y] === null) : [];
    const gaps = missing.map((row) => [-1, 1].map((side) => ({ xAxis: along.at(row) + (side * along.step) / 2 })));
    const point = (row) => ({ row, value: [along.at(row), row[spec.y]], itemStyle: { color: row[spec.highlight] ? ORANGE : colour } });
    return {
      margins: [10, 16, 26, 46],
      xAxis: along.axis(step - 62),
      yAxis: valueAxis(spec, spec.y, scale.interval < 1 ? {} : scale),
      series: [{
        type: "bar", barCategoryGap: "18%", barMaxWidth: 40, data: rows.map(point),
        markArea: { silent: true, itemStyle: { color: "#eceef1" }, data: gaps },
      }],
    };
  });
}

// The runs of rows that a line may join: no gap between them, and none faint or missing.
function stretches(spec, along, rows) {
  const found = [];
  rows.forEach((row, i) => {
    if (row[spec.faint] || row[spec.y] === null) return;
    if (i && found.at(-1)?.at(-1) === rows[i - 1] && along.adjacent(rows[i - 1], row)) found.at(-1).push(row);
    else found.push([row]);
  });
  return found;
}

function band(spec, along, rows, color) {
  const bounded = spec.interval ? rows.filter((row) => row[spec.interval[0]] !== null) : [];
  if (!bounded.length) return [];
  const edge = (key) => bounded.map((row) => [along.at(row), row[key]]);
  const outline = [...edge(spec.interval[0]), ...edge(spec.interval[1]).reverse()];
  const style = bounded.length > 1 ? { fill: color, opacity: 0.16 } : { stroke: color, lineWidth: 4, opacity: 0.25 };
  const renderItem = (_, api) => ({ type: "polygon", shape: { points: outline.map((point) => api.coord(point)) }, style });
  return [{ type: "custom", data: [[along.at(bounded[0]), bounded[0][spec.y]]], renderItem, silent: true, clip: true }];
}

// A small group's interval must not flatten the lines, so the scale follows the figures.
function lineScale(spec, rows) {
  const solid = rows.filter((row) => !row[spec.faint]), values = solid.map((row) => row[spec.y]), cap = 2 * Math.max(...values);
  const scale = roundScale([...values, ...solid.map((row) => Math.min(cap, upperEnd(spec, row)))], spec.facet ? 3 : 5);
  return { ...scale, minInterval: 0 };
}

function line(spec, width) {
  const names = seriesOf(spec), along = sequence(spec), up = words(spec.y);
  const across = along.name + (spec.facet ? `.${width < 500 ? " Scales differ" : " Each panel has its own scale"}` : "");
  const size = { minWidth: spec.facet && width > 500 ? 200 : 160, panelHeight: spec.facet ? 135 : 230, across, up, key: names.length > 1 ? names : [] };
  return panels(spec, width, size, (rows, base, step) => ({
    margins: [8, 14, 26, 38],
    xAxis: along.axis(step - 52),
    yAxis: valueAxis(spec, spec.y, lineScale(spec, rows)),
    series: names.flatMap((name, i) => {
      const own = rows.filter((row) => !spec.series || row[spec.series] === name), color = seriesColour(spec, name, i, base);
      const points = (some) => some.map((row) => ({ row, value: [along.at(row), row[spec.y]] })), symbolSize = own.length > 40 ? 3 : 5;
      const drawn = stretches(spec, along, own).flatMap((run) => [
        ...band(spec, along, run, color),
        { type: "line", name: name === null ? undefined : String(name), data: points(run), color, symbol: "circle", symbolSize, showAllSymbol: true },
      ]);
      const itemStyle = { color: "white", borderColor: color, opacity: 0.6 };
      return [...drawn, { type: "scatter", data: points(own.filter((row) => row[spec.faint])), symbolSize: symbolSize + 1, itemStyle }];
    }),
  }));
}

function scatter(spec, width) {
  const points = spec.rows.map((row) => ({ row, value: [row[spec.x], row[spec.y]] }));
  const [xs, ys] = [0, 1].map((i) => points.map((point) => point.value[i]));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length, [mx, my] = [mean(xs), mean(ys)];
  const slope = mean(xs.map((x, i) => (x - mx) * (ys[i] - my))) / mean(xs.map((x) => (x - mx) ** 2));
  const fit = [Math.min(...xs), Math.max(...xs)].map((x) => [x, my + slope * (x - mx)]);
  return panels(spec, width, { minWidth: 200, panelHeight: 252, across: words(spec.x), up: words(spec.y) }, () => ({
    margins: [10, 20, 26, 50],
    xAxis: valueAxis(spec, spec.x, { scale: true }),
    yAxis: valueAxis(spec, spec.y),
    series: [
      { type: "scatter", data: points, symbolSize: 8, itemStyle: { color: BLUE, opacity: 0.7 } },
      { type: "line", data: fit, color: ORANGE, symbol: "none", silent: true },
    ],
  }));
}

function box(spec, width) {
  const row = Object.fromEntries(["lower whisker", "first quartile", "median", "third quartile", "upper whisker"].map((name, i) => [name, spec.box[i]]));
  const marked = spec.rows.filter((one) => one[spec.highlight]);
  const label = { show: true, position: "top", ...axisText, formatter: ({ data }) => String(data.row[spec.x]) };
  return panels(spec, width, { minWidth: 200, panelHeight: 96, across: words(spec.y) }, () => ({
    margins: [4, 36, 24, 12],
    xAxis: valueAxis(spec, spec.y),
    yAxis: { type: "category", data: [""], show: false },
    series: [
      { type: "boxplot", data: [{ row, value: spec.box }], boxWidth: [30, 40], itemStyle: { color: "#dbe7f3", borderColor: BLUE, borderWidth: 1.5 } },
      { type: "scatter", data: marked.map((one) => ({ row: one, value: [one[spec.y], 0] })), symbolSize: 8, color: ORANGE, label, labelLayout: { hideOverlap: true } },
    ],
  }));
}

// Where the columns do not fit with their numbers, they go on in another band below.
function heatmap(spec, width) {
  const [xs, ys] = [spec.x, spec.y].map((key) => distinct(spec.rows, key)), shade = spec.colour ?? spec.value;
  const rows = spec.rows.filter((row) => row[spec.value] !== null);
  const tint = (row) => (spec.highlight && !row[spec.highlight] ? 0 : row[shade] ?? 0);
  const reach = Math.max(0.01, ...rows.map((row) => Math.abs(tint(row)))), room = Math.min(width * 0.46, widest(ys) + 16);
  const bands = Math.ceil(xs.length / Math.max(1, Math.floor((width - room) / 42))), each = Math.ceil(xs.length / bands);
  const cell = (width - room) / each, upright = cell < widest(xs), head = upright ? Math.min(120, widest(xs)) + 12 : 24, tall = head + ys.length * 26 + 8;
  const formatter = ({ data }) => format(spec, spec.value, data.row[spec.value], spec.percent.includes(spec.value) ? 1 : 2);
  const option = { grid: [], xAxis: [], yAxis: [], series: [] };
  for (let i = 0; i < bands; i += 1) {
    const own = xs.slice(i * each, (i + 1) * each), axisLabel = { color: INK, fontSize: 11, interval: 0, rotate: upright ? 90 : 0, width: 120, overflow: "truncate" };
    option.grid.push({ left: room, width: cell * own.length, top: i * tall + head, height: ys.length * 26, outerBoundsMode: "none" });
    option.xAxis.push(labelAxis(own, cell, { gridIndex: i, inverse: false, position: "top", axisLabel }));
    option.yAxis.push(labelAxis(ys, room, { gridIndex: i }));
    option.series.push({
      type: "heatmap", xAxisIndex: i, yAxisIndex: i, itemStyle: { borderColor: "white", borderWidth: 2 },
      data: rows.filter((row) => own.includes(row[spec.x])).map((row) => ({ row, value: [own.indexOf(row[spec.x]), ys.indexOf(row[spec.y]), tint(row)] })),
      label: { show: true, color: INK, fontSize: 11, formatter },
    });
  }
  const ends = [`+${format(spec, shade, reach)}`, `${words(shade)}: −${format(spec, shade, reach)}`];
  return [{ ...option, visualMap: colourKey(-reach, reach, ends, ["#6fa3d2", "#f7f7f5", "#eb9a56"]) }, bands * tall + 26];
}

const colourKey = (min, max, text, color) => ({
  min, max, text, inRange: { color }, orient: "horizontal", left: "center", bottom: 0, hoverLink: false, itemWidth: 10, itemHeight: 110, textStyle: axisText,
});
