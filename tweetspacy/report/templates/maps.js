// The world map, and networks.
"use strict";
// The Equal Earth projection (Šavrič, Patterson and Jenny 2018), which keeps areas true.
function equalEarth([longitude, latitude]) {
  const t = Math.asin((Math.sqrt(3) / 2) * Math.sin((latitude * Math.PI) / 180));
  const [a, b, c, d] = [1.340264, -0.081106, 0.000893, 0.003796];
  const slope = a + 3 * b * t ** 2 + 7 * c * t ** 6 + 9 * d * t ** 8;
  const x = (2 * (((longitude - 11) * Math.PI) / 180) * Math.cos(t)) / (Math.sqrt(3) * slope);
  return [100 * x, 100 * (a * t + b * t ** 3 + c * t ** 7 + d * t ** 9)];
}

function registerWorld(world) {
  for (const { geometry } of world.features) {
    geometry.coordinates = geometry.coordinates.map((part) => part.map((ring) => ring.map(equalEarth)));
  }
  echarts.registerMap("world", world);
}

function map(spec, width) {
  const rows = spec.rows.filter((row) => row[spec.y] !== null), values = rows.map((row) => row[spec.y]);
  const [least, most] = [Math.min(...values), Math.max(...values)], height = Math.round(width * 0.45) + 30;
  const isLog = least > 0 && most > 50 * least && values.every(Number.isInteger), scaled = isLog ? Math.log : (value) => value;
  const name = `${spec.chosen?.[0] ?? words(spec.y)}${isLog ? " (log scale)" : ""}`;
  const ends = [format(spec, spec.y, most), `${name}: ${format(spec, spec.y, least)}`];
  return [{
    visualMap: colourKey(scaled(least) - (least === most), scaled(most), ends, ["#cfe0f0", "#5d97c9", "#0f3c69"]),
    series: [{
      type: "map", map: "world", aspectScale: 1, layoutCenter: ["50%", height / 2 - 15], layoutSize: width * 0.96, selectedMode: false,
      itemStyle: { areaColor: "#eceef1", borderColor: "white", borderWidth: 0.4 },
      emphasis: { label: { show: false }, itemStyle: { areaColor: ORANGE } },
      data: rows.map((row) => ({ row, name: row[spec.x], value: scaled(row[spec.y]) })),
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
