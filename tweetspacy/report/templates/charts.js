// Turns a `Chart` block into an ECharts option, or into an SVG file that stands by itself.
"use strict";
const KINDS = { bar, dots, column, line, scatter, box, heatmap, map, network };

// A chart with only the rows that its menus pick. At first they pick the first values.
function chosen(spec, values) {
  if (!spec.menu) return spec;
  const picks = values ?? distinct(spec.rows, spec.menu).slice(0, spec.menu === spec.series ? 2 : 1).map(String);
  const rows = picks.flatMap((pick) => spec.rows.filter((row) => String(row[spec.menu]) === pick));
  const percent = spec.percent.includes(picks[0]) ? [spec.y, "low", "high"] : spec.percent;
  return { ...spec, rows, percent, chosen: picks };
}

function layout(spec, width) {
  const [option, height] = KINDS[spec.kind](spec, width);
  return [{ animation: false, backgroundColor: "white", textStyle: { fontFamily: FONT }, ...option }, height];
}

function wrapped(text, size, width) {
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`, size) < width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

// With no browser to measure text, allow for DejaVu Sans, the widest font that a viewer may use.
const EMS = [[/[\p{M}\p{Cf}]/u, 0], [/[ijl.,:;'’|! ]/, 0.32], [/[frt()I-]/, 0.41], [/[mwMW#@%\u2e80-\u{10ffff}]/u, 0.98], [/\p{Lu}/u, 0.72], [/./su, 0.63]];
function estimateText(text, font) {
  const ems = [...String(text)].reduce((sum, letter) => sum + EMS.find(([kind]) => kind.test(letter))[1], 0);
  return { width: ems * Number(/([\d.]+)px/.exec(font)?.[1] ?? 12) * (/bold/.test(font) ? 1.12 : 1) };
}

// The chart between its title and its note.
function figure(spec, width) {
  const [option, height] = layout(spec, width), margin = 16;
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width, height });
  chart.setOption(option);
  const drawing = chart.renderToSVGString();
  chart.dispose();
  let y = margin;
  const write = (text, size, style) => wrapped(text, size * 1.1, width).map((part) => {
    y += size * 1.4;
    return `<text x="${margin}" y="${y}" font-size="${size}" font-family="${FONT}" ${style}>${echarts.format.encodeHTML(part)}</text>`;
  }).join("");
  const title = write([spec.title, spec.chosen?.join(" and ")].filter(Boolean).join(": "), 15, `font-weight="bold" fill="${INK}"`);
  const body = `<g transform="translate(${margin} ${y + 10})">${drawing}</g>`;
  y += height + 14;
  const note = write(spec.note, 11, `fill="${SOFT}"`), [w, h] = [width + 2 * margin, Math.ceil(y + margin)];
  const size = `width="${w}" height="${h}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${w} ${h}"><rect ${size} fill="white"/>${title}${body}${note}</svg>`;
}
