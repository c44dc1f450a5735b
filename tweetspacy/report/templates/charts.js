// Turns a `Chart` block and a width into an ECharts option and a height.
"use strict";
const Charts = (() => {
  const BLUE = "#24629c", ORANGE = "#d9691a", INK = "#1c2733", SOFT = "#586574", RULE = "#e6e9ee";
  const PALETTE = [BLUE, ORANGE, "#2a8a6e", "#8a5fb0", "#b5384d", "#937a12", "#1f9bb5", "#d26a9b", "#6b4a2f", SOFT];
  const NAMED = new Map(Object.entries({
    anger: "#c0392b", anticipation: "#d98324", disgust: "#7d8b2a", fear: "#7552a3", joy: "#d4a90b",
    sadness: "#5b7f9e", surprise: "#d26a9b", trust: "#2a8a6e", negative: "#b4531a", positive: BLUE,
  }));
  // No quotation marks: ECharts writes this into a saved SVG's attributes as it is.
  const FONT = "system-ui, Segoe UI, Liberation Sans, Noto Sans Arabic, sans-serif";
  const FULL_DATE = /^\d{4}-\d\d-\d\d$/;

  const distinct = (rows, key) => [...new Set(rows.map((row) => row[key]))];
  const words = (key) => key.replaceAll("_", " ");
  // Isolated, so that the # of an Arabic hashtag stays at its start.
  const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);
  const cut = (text, length) => {
    const letters = [...String(text)];
    return isolated(letters.length > length ? letters.slice(0, length - 1).join("") + "…" : letters.join(""));
  };

  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `12px ${FONT}` });
  const widest = (texts) => Math.max(...texts.map((text) => ruler.measureText(text).width));

  // Making a number format is slow, so each is kept.
  const formats = new Map();
  function formatted(value, settings) {
    const key = JSON.stringify(settings);
    if (!formats.has(key)) formats.set(key, new Intl.NumberFormat("en", settings));
    return formats.get(key).format(value);
  }

  function format(spec, key, value, places) {
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "number") return value ?? "missing";
    const share = spec.percent.includes(key);
    const digits = share || Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
    if (!share && value && Math.abs(value) < 1e-4) return value.toExponential(1);
    const fixed = { minimumFractionDigits: places, maximumFractionDigits: places };
    return formatted(value, { style: share ? "percent" : "decimal", ...(places ? fixed : digits) }).replace(/^-(?=[0.%]+$)/, "");
  }

  // Built from text nodes, because ECharts would read a string as HTML.
  function tooltip(spec, row) {
    if (!row) return "";
    const tip = Object.assign(document.createElement("div"), { className: "tip" });
    for (const [key, value] of Object.entries(row)) {
      tip.appendChild(document.createElement("span")).textContent = words(key);
      tip.appendChild(document.createElement("b")).textContent = cut(format(spec, key, value), 40);
    }
    return tip;
  }

  const axisText = { color: SOFT, fontSize: 11, hideOverlap: true };
  const valueAxis = (spec, key, more) => ({
    minInterval: spec.rows.every((row) => Number.isInteger(row[key] ?? 0)) ? 1 : 0,
    type: "value", splitNumber: 4, splitLine: { lineStyle: { color: RULE } }, axisLine: { show: false },
    axisTick: { show: false }, nameLocation: "middle", nameTextStyle: { color: SOFT },
    axisLabel: { ...axisText, formatter: (v) => format(spec, key, v) }, ...more,
  });
  const labelAxis = (labels, room, more) => ({
    type: "category", data: labels.map(String), inverse: true, axisTick: { show: false }, axisLine: { show: false },
    axisLabel: { color: INK, fontSize: 12, interval: 0, formatter: isolated, width: room - 8, overflow: "truncate" }, ...more,
  });

  // Days go on a time axis, so that a gap in the data is a gap in the chart.
  function sequenceAxis(spec, ticks) {
    const all = distinct(spec.rows, spec.x), axisLine = { onZero: false, lineStyle: { color: "#b8c0ca" } };
    if (!all.every((x) => FULL_DATE.test(x))) {
      return { type: "category", data: all.map(String), axisTick: { show: false }, axisLabel: axisText, axisLine };
    }
    const years = all[0].slice(0, 4) !== all.at(-1).slice(0, 4) && Date.parse(all.at(-1)) - Date.parse(all[0]) > 2e10;
    const formatter = years ? "{MMM} {yyyy}" : "{d} {MMM}";
    // Ticks fall on days that have data, such as the Mondays that name weeks.
    const customValues = all.filter((_, i) => i % Math.ceil(all.length / ticks) === 0).map(Date.parse);
    return { type: "time", axisTick: { customValues }, axisLabel: { ...axisText, formatter, customValues }, axisLine };
  }
  const along = (spec, row) => String(row[spec.x]);

  // Places a panel for each facet, or one for the whole chart. `draw` gives its axes and series.
  function panels(spec, width, { minWidth, panelHeight, indent = 0 }, draw) {
    const names = spec.facet ? distinct(spec.rows, spec.facet) : [null];
    const fit = Math.max(1, Math.min(names.length, Math.floor((width - indent) / minWidth)));
    let across = fit;
    while (names.length % across && across > fit / 2 + 1) across -= 1;
    if (names.length % across) across = fit;
    const step = (width - indent) / across, heading = spec.facet ? 24 : 0;
    const option = { grid: [], xAxis: [], yAxis: [], series: [], title: [] };
    names.forEach((name, i) => {
      const rows = spec.rows.filter((row) => !spec.facet || row[spec.facet] === name);
      const panel = draw(rows, NAMED.get(name) ?? BLUE, step, i % across === 0);
      const left = indent + (i % across) * step, top = Math.floor(i / across) * (panelHeight + heading);
      const [above, right, below, before] = panel.margins;
      option.grid.push({
        left: left + before, top: top + heading + above, width: step - before - right,
        height: panelHeight - above - below, outerBoundsMode: spec.facet ? "none" : "auto",
      });
      option.xAxis.push({ ...panel.xAxis, gridIndex: i });
      option.yAxis.push({ ...panel.yAxis, gridIndex: i });
      option.series.push(...panel.series.map((one) => ({ ...one, xAxisIndex: i, yAxisIndex: i })));
      if (spec.facet) {
        const textStyle = { fontSize: 12.5, color: INK };
        option.title.push({ text: cut(name, 24), left: left + before, top: top + 5, padding: 0, textStyle });
      }
    });
    return [option, Math.ceil(names.length / across) * (panelHeight + heading)];
  }

  function whiskers(spec, rows, colour) {
    if (!spec.interval) return [];
    const data = rows.map((row, i) => [...spec.interval.map((key) => row[key]), i]).filter(([low]) => low !== null);
    const renderItem = (_, api) => {
      const [[x1, y], [x2]] = [0, 1].map((end) => api.coord([api.value(end), api.value(2)]));
      const points = [[x1, y - 3], [x1, y + 3], [x1, y], [x2, y], [x2, y - 3], [x2, y + 3]];
      return { type: "polyline", shape: { points }, style: { stroke: colour, fill: "none" } };
    };
    return [{ type: "custom", data, renderItem, encode: { x: [0, 1], y: 2 }, silent: true, clip: true, z: 3 }];
  }

  function bar(spec, width) {
    const most = spec.facet
      ? Math.max(...distinct(spec.rows, spec.facet).map((f) => spec.rows.filter((r) => r[spec.facet] === f).length))
      : spec.rows.length;
    const pitch = spec.facet ? 18 : most > 12 ? 21 : 27;
    const peak = Math.max(...spec.rows.map((row) => Math.max(row[spec.y], row[spec.interval?.[1]] ?? 0)));
    const longest = Math.min(190, widest(spec.rows.map((row) => along(spec, row))) + 16);
    return panels(spec, width, { minWidth: Math.max(160, longest * 1.5), panelHeight: most * pitch + (spec.facet ? 16 : 8) }, (rows, colour, step) => {
      const room = Math.min(step * 0.58, longest);
      const text = (row) => format(spec, spec.y, row[spec.y], spec.percent.includes(spec.y) && (peak < 0.05 ? 2 : 1));
      const data = rows.map((row) => ({
        row, value: row[spec.y],
        itemStyle: { color: row[spec.highlight] ? ORANGE : (spec.x === "emotion" && NAMED.get(row.emotion)) || colour, borderRadius: 2 },
      }));
      // Labels sit on an invisible point, past the end of the interval if there is one.
      const ends = rows.map((row, i) => ({ row, value: [row[spec.interval?.[1]] ?? row[spec.y], i] }));
      const label = { show: true, position: "right", ...axisText, formatter: ({ data }) => text(data.row) };
      const labels = [...rows.map((row) => row[spec.x]), ...Array(most - rows.length).fill("")];
      return {
        margins: [0, 46, spec.facet ? 16 : 8, room],
        xAxis: { type: "value", show: false, max: peak > 0 ? peak : null },
        yAxis: labelAxis(labels, room),
        series: [
          { type: "bar", data, barWidth: "62%" },
          { type: "scatter", data: ends, symbolSize: 1, itemStyle: { color: "transparent", opacity: 1 }, label },
          ...whiskers(spec, rows, INK),
        ],
      };
    });
  }

  function dots(spec, width) {
    const labels = distinct(spec.rows, spec.x), indent = Math.min(175, width * 0.48);
    return panels(spec, width, { minWidth: 150, panelHeight: labels.length * 23 + 32, indent }, (rows, colour, _, first) => ({
      margins: [0, 26, 32, 10],
      xAxis: valueAxis(spec, spec.y, { splitNumber: 3, scale: true }),
      yAxis: labelAxis(rows.map((row) => row[spec.x]), indent + 10, { show: first }),
      series: [
        { type: "scatter", symbolSize: 8, itemStyle: { color: colour, opacity: 1 }, data: rows.map((row, i) => ({ row, value: [row[spec.y], i] })) },
        ...whiskers(spec, rows, colour),
      ],
    }));
  }

  function column(spec, width) {
    return panels(spec, width, { minWidth: 240, panelHeight: 250 }, (rows, colour) => ({
      margins: [10, 16, 26, 48],
      xAxis: sequenceAxis(spec, Math.floor(width / 75)),
      yAxis: valueAxis(spec, spec.y),
      series: [{
        type: "bar", barCategoryGap: "18%", barMaxWidth: 40,
        data: rows.map((row) => ({ row, value: [along(spec, row), row[spec.y]], itemStyle: { color: row[spec.highlight] ? ORANGE : colour } })),
      }],
    }));
  }

  function line(spec, width) {
    const names = spec.series ? distinct(spec.rows, spec.series) : [null];
    const size = { minWidth: 160, panelHeight: spec.facet ? 135 : 278 };
    const [option, height] = panels(spec, width, size, (rows, base, step) => {
      // A tiny group's interval must not flatten the lines, so the scale follows the scores.
      const values = rows.map((row) => row[spec.y]), cap = 1.5 * Math.max(...values);
      const series = names.flatMap((name, i) => {
        const own = rows.filter((row) => !spec.series || row[spec.series] === name);
        const color = spec.series ? NAMED.get(name) ?? PALETTE[i % PALETTE.length] : base;
        const data = own.map((row) => ({ row, value: [along(spec, row), row[spec.y]] }));
        const drawn = { type: "line", name: name === null ? undefined : String(name), data, color, symbol: "circle", symbolSize: own.length > 40 ? 3 : 5 };
        const bounded = spec.interval ? own.filter((row) => row[spec.interval[0]] !== null) : [];
        if (!bounded.length) return [drawn];
        const edge = (key) => bounded.map((row) => [along(spec, row), row[key]]);
        const outline = [...edge(spec.interval[0]), ...edge(spec.interval[1]).reverse()];
        const renderItem = ({ dataIndex }, api) => dataIndex ? null : {
          type: "polygon", shape: { points: outline.map((point) => api.coord(point)) }, style: { fill: color, opacity: 0.16 },
        };
        return [{ type: "custom", data: outline.map(([x, y]) => [x, Math.min(y, cap || y)]), renderItem, silent: true, clip: true }, drawn];
      });
      return {
        margins: [spec.series ? 32 : 8, 18, 26, 42],
        xAxis: sequenceAxis(spec, Math.max(2, Math.floor((step - 50) / 52))),
        yAxis: valueAxis(spec, spec.y, { splitNumber: spec.facet ? 2 : 4 }),
        series,
      };
    });
    const legend = { show: Boolean(spec.series), top: 0, right: 10, selectedMode: false, textStyle: { color: INK } };
    return [{ ...option, legend }, height];
  }

  function scatter(spec, width) {
    const points = spec.rows.map((row) => ({ row, value: [row[spec.x], row[spec.y]] }));
    const [xs, ys] = [0, 1].map((i) => points.map((point) => point.value[i]));
    const mean = (values) => values.reduce((a, b) => a + b) / values.length, [mx, my] = [mean(xs), mean(ys)];
    const slope = mean(xs.map((x, i) => (x - mx) * (ys[i] - my))) / mean(xs.map((x) => (x - mx) ** 2));
    const fit = [Math.min(...xs), Math.max(...xs)].map((x) => [x, my + slope * (x - mx)]);
    return panels(spec, width, { minWidth: 200, panelHeight: 278 }, () => ({
      margins: [10, 20, 44, 64],
      xAxis: valueAxis(spec, spec.x, { name: words(spec.x), nameGap: 26, scale: true }),
      yAxis: valueAxis(spec, spec.y, { name: words(spec.y), nameGap: 50 }),
      series: [
        { type: "scatter", data: points, symbolSize: 8, itemStyle: { color: BLUE, opacity: 0.7 } },
        { type: "line", data: fit, color: ORANGE, symbol: "none", silent: true },
      ],
    }));
  }

  function box(spec, width) {
    const row = Object.fromEntries(["lower whisker", "first quartile", "median", "third quartile", "upper whisker"].map((name, i) => [name, spec.box[i]]));
    const marked = spec.rows.filter((one) => one[spec.highlight]);
    const label = { show: true, position: "right", ...axisText, formatter: ({ data }) => along(spec, data.row) };
    return panels(spec, width, { minWidth: 200, panelHeight: 278 }, () => ({
      margins: [10, 16, 12, 48],
      xAxis: { type: "category", data: [""], show: false },
      yAxis: valueAxis(spec, spec.y),
      series: [
        { type: "boxplot", data: [{ row, value: spec.box }], boxWidth: [60, 110], itemStyle: { color: "#dbe7f3", borderColor: BLUE, borderWidth: 1.5 } },
        { type: "scatter", data: marked.map((one) => ({ row: one, value: [0, one[spec.y]] })), symbolSize: 8, color: ORANGE, label, labelLayout: { hideOverlap: true } },
      ],
    }));
  }

  function heatmap(spec, width) {
    const [xs, ys] = [spec.x, spec.y].map((key) => distinct(spec.rows, key)), shade = spec.colour ?? spec.value;
    const rows = spec.rows.filter((row) => row[shade] !== null);
    const reach = Math.min(1, Math.max(0.01, ...rows.map((row) => Math.abs(row[shade]))));
    const room = Math.min(width * 0.48, widest(ys) + 16);
    const cell = (width - room) / xs.length, upright = cell < widest(xs);
    const places = spec.percent.includes(spec.value) ? 1 : 2, top = upright ? 72 : 24;
    const formatter = ({ data }) => format(spec, spec.value, data.row[spec.value], places);
    return [{
      grid: { left: room, right: 0, top, bottom: 0, outerBoundsMode: "none" },
      xAxis: labelAxis(xs, cell, { inverse: false, position: "top", axisLabel: { color: INK, fontSize: 11, interval: 0, rotate: upright ? 90 : 0 } }),
      yAxis: labelAxis(ys, room),
      visualMap: { show: false, min: -reach, max: reach, inRange: { color: ["#6fa3d2", "#f7f7f5", "#eb9a56"] } },
      series: [{
        type: "heatmap", itemStyle: { borderColor: "white", borderWidth: 2 },
        data: rows.map((row) => ({ row, value: [xs.indexOf(row[spec.x]), ys.indexOf(row[spec.y]), row[shade]] })),
        label: { show: cell > 33, color: INK, fontSize: 11, formatter },
      }],
    }, top + ys.length * 26];
  }

  // The Equal Earth projection (Šavrič, Patterson and Jenny 2018), which keeps areas true.
  function equalEarth([longitude, latitude]) {
    const t = Math.asin((Math.sqrt(3) / 2) * Math.sin((latitude * Math.PI) / 180));
    const [a, b, c, d] = [1.340264, -0.081106, 0.000893, 0.003796];
    const slope = a + 3 * b * t ** 2 + 7 * c * t ** 6 + 9 * d * t ** 8;
    const x = (2 * (((longitude - 11) * Math.PI) / 180) * Math.cos(t)) / (Math.sqrt(3) * slope);
    return [100 * x, 100 * (a * t + b * t ** 3 + c * t ** 7 + d * t ** 9)];
  }

  function map(spec, width) {
    if (!echarts.getMap("world")) {
      const world = JSON.parse(document.getElementById("world").textContent);
      for (const { geometry } of world.features) {
        geometry.coordinates = geometry.coordinates.map((part) => part.map((ring) => ring.map(equalEarth)));
      }
      echarts.registerMap("world", world);
    }
    const rows = spec.rows.filter((row) => row[spec.y] > 0), values = rows.map((row) => row[spec.y]);
    const [least, most] = [Math.min(...values), Math.max(...values)], height = Math.round(width * 0.45) + 30;
    return [{
      visualMap: {
        min: Math.log(least) - (least === most), max: Math.log(most), orient: "horizontal", left: "center", bottom: 0, hoverLink: false,
        itemWidth: 10, text: [most, least].map((v) => format(spec, spec.y, v)), textStyle: axisText,
        inRange: { color: ["#cfe0f0", "#5d97c9", "#0f3c69"] },
      },
      series: [{
        type: "map", map: "world", aspectScale: 1, layoutCenter: ["50%", height / 2 - 15], layoutSize: width * 0.96, selectedMode: false,
        itemStyle: { areaColor: "#eceef1", borderColor: "white", borderWidth: 0.4 },
        emphasis: { label: { show: false }, itemStyle: { areaColor: ORANGE } },
        data: rows.map((row) => ({ row, name: row[spec.x], value: Math.log(row[spec.y]) })),
      }],
    }, height];
  }

  // Each connected group is a ring of its own, so the picture is the same every time.
  function rings(spec, width) {
    const near = new Map();
    for (const row of spec.rows) {
      const ends = [row[spec.x], row[spec.y]].map(String);
      ends.forEach((end, i) => near.set(end, (near.get(end) ?? new Set()).add(ends[1 - i])));
    }
    const seen = new Set(), degree = (name) => near.get(name).size;
    const walk = (name) => (seen.has(name) ? [] : [seen.add(name) && name, ...[...near.get(name)].flatMap(walk)]);
    const groups = [...near.keys()].sort((a, b) => degree(b) - degree(a)).map(walk).filter((g) => g.length);
    groups.sort((a, b) => b.length - a.length);
    const nodes = [], placed = [];
    groups.forEach((group, g) => {
      const hub = group.length > 4 && degree(group[0]) > group.length / 2, ring = group.length - hub;
      const margin = Math.max(40, widest(group.map((name) => cut(name, 20))) / 2 + 4);
      const tall = ring > 2 ? 12 + ring * 9 : 0;
      const wide = Math.min(width / 2 - margin, Math.max(margin, ring > 2 ? 22 + ring * 14 : 0));
      const [w, h] = [2 * (wide + margin), 2 * tall + 58];
      // The highest free place, and then the leftmost.
      const topAt = (x) => Math.max(0, ...placed.filter((box) => box.left < x + w && x < box.right).map((box) => box.bottom));
      const starts = [0, ...placed.map((box) => box.right).filter((x) => x + w <= width + 1)];
      const [left] = starts.sort((a, b) => topAt(a) - topAt(b) || a - b), top = topAt(left);
      placed.push({ left, right: left + w, bottom: top + h });
      group.forEach((name, i) => {
        const angle = (2 * Math.PI * (i - hub)) / ring + (ring > 2 ? -Math.PI / 2 : Math.PI), out = hub && !i ? 0 : 1;
        const [dx, dy] = [out * wide * Math.cos(angle), out * tall * Math.sin(angle)];
        nodes.push({
          name, value: [left + w / 2 + dx, top + h / 2 + dy], symbolSize: Math.min(22, 8 + 2 * degree(name)),
          itemStyle: { color: PALETTE[g % PALETTE.length] }, label: { position: dy > 1 ? "bottom" : "top" },
        });
      });
    });
    return [nodes, Math.max(...placed.map((box) => box.bottom))];
  }

  // Nodes that come with their places are stretched to fill the chart.
  function fitted(spec, width) {
    const height = Math.round(Math.min(620, Math.max(380, width * 0.6))), top = width < 600 ? 84 : 52;
    const given = spec.nodes.map(([name, x, y, size, group]) => ({ name, x, y, size, group })).sort((a, b) => b.size - a.size);
    const [toX, toY] = [["x", 40, width - 40], ["y", top, height - 20]].map(([key, from, to]) => {
      const all = given.map((node) => node[key]), least = Math.min(...all), span = Math.max(...all) - least;
      return (value) => from + (to - from) * (span ? (value - least) / span : 0.5);
    });
    return [given.map(({ name, x, y, size, group }, rank) => ({
      name, row: { name, size, group }, value: [toX(x), toY(y)], category: group,
      symbolSize: 5 + (width < 600 ? 17 : 27) * Math.sqrt(size / (given[0].size || 1)), label: { show: rank < width / 35, position: "top" },
    })), height];
  }

  function network(spec, width) {
    const [nodes, height] = (spec.nodes.length ? fitted : rings)(spec, width);
    const groups = distinct(nodes, "category").filter(Boolean);
    const categories = [...groups, ""].map((name, i) => ({ name, itemStyle: { color: name ? PALETTE[i % PALETTE.length] : "#aab3bd" } }));
    const weight = (row) => row[spec.value] ?? 1, heaviest = Math.max(...spec.rows.map(weight));
    return [{
      grid: { left: 0, right: 0, top: 0, bottom: 0, outerBoundsMode: "none" },
      xAxis: { show: false, min: 0, max: width }, yAxis: { show: false, min: 0, max: height, inverse: true },
      legend: { data: groups, top: 0, icon: "circle", selectedMode: false, textStyle: { color: INK }, formatter: (name) => cut(name, 28) },
      series: [{
        type: "graph", coordinateSystem: "cartesian2d", data: nodes, categories, labelLayout: { hideOverlap: spec.nodes.length > 0 },
        edgeSymbol: ["none", spec.directed ? "arrow" : "none"], edgeSymbolSize: spec.nodes.length ? 5 : 8,
        links: spec.rows.map((row) => ({ row, source: String(row[spec.x]), target: String(row[spec.y]), lineStyle: { width: 0.6 + (2 * weight(row)) / heaviest } })),
        lineStyle: { color: "#8995a3", opacity: spec.nodes.length ? 0.35 : 0.8, curveness: 0.15 }, emphasis: { focus: "adjacency" },
        label: { show: true, color: INK, textBorderColor: "white", textBorderWidth: 3, formatter: ({ name }) => cut(name, 20) },
      }],
    }, height];
  }

  const kinds = { bar, dots, column, line, scatter, box, heatmap, map, network };
  return {
    layout(spec, width) {
      const [option, height] = kinds[spec.kind](spec, width);
      const tips = { confine: true, formatter: ({ data }) => tooltip(spec, data?.row) };
      const common = { animation: false, useUTC: true, backgroundColor: "white", textStyle: { fontFamily: FONT } };
      return [{ ...common, tooltip: tips, ...option }, height];
    },
  };
})();
