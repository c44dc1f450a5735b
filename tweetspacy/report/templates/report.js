// Draws the charts, and makes tables sortable, searchable and savable. No string becomes markup.
"use strict";
(() => {
  const PAGE_ROWS = 15;
  const PRINT_ROWS = 100;
  const PRINT_WIDTHS = { full: 860, half: 420, third: 275 };

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function save(card, extension, content, type) {
    const name = card.querySelector("h3").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["data"];
    const href = URL.createObjectURL(new Blob([content], { type }));
    Object.assign(document.createElement("a"), { href, download: `${name.join("-")}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  function saveCsv(card, rows) {
    // A spreadsheet would run text that starts like a formula.
    const field = (value) => typeof value === "string"
      ? `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`
      : value ?? "";
    save(card, "csv", "\ufeff" + rows.map((row) => row.map(field).join(",") + "\r\n").join(""), "text/csv");
  }

  async function savePng(card, chart) {
    const image = Object.assign(new Image(), { src: chart.getSvgDataURL() });
    await image.decode();
    const size = { width: 3 * chart.getWidth(), height: 3 * chart.getHeight() };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    canvas.toBlob((blob) => save(card, "png", blob, "image/png"));
  }

  function setUpChart(holder, firstWidth) {
    const card = holder.parentElement, spec = JSON.parse(holder.nextElementSibling.textContent);
    const chart = echarts.init(holder, null, { renderer: "svg", width: 100, height: 100 });
    let drawnAt = 0;
    function draw(width) {
      if (!width || width === drawnAt) return;
      drawnAt = width;
      try {
        const [option, height] = Charts.layout(spec, width);
        chart.clear();
        chart.resize({ width, height });
        chart.setOption(option);
        holder.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
      } catch (error) {
        holder.textContent = "This chart could not be drawn. Its data can be saved as CSV.";
        console.error(error);
      }
    }
    const keys = Object.keys(spec.rows[0]), tools = add(card.querySelector("figcaption"), "span", { className: "tools" });
    const formats = {
      SVG: () => save(card, "svg", chart.renderToSVGString(), "image/svg+xml"),
      PNG: () => savePng(card, chart),
      CSV: () => saveCsv(card, [keys, ...spec.rows.map((row) => keys.map((key) => row[key]))]),
    };
    for (const [name, onclick] of Object.entries(formats)) {
      add(tools, "button", { textContent: name, title: `Save as ${name}`, onclick });
    }
    const fit = () => matchMedia("print").matches || draw(holder.clientWidth);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(card);
    addEventListener("beforeprint", () => draw(PRINT_WIDTHS[spec.width]));
    addEventListener("afterprint", () => draw(holder.clientWidth));
    draw(firstWidth);
  }

  function setUpTable(table) {
    const card = table.closest(".card"), heads = [...table.tHead.rows[0].cells];
    const valueOf = ({ dataset: { value }, textContent }) =>
      value === undefined ? textContent : value === "" ? null : Number(value.replace("inf", "Infinity"));
    const rows = [...table.tBodies].map((body) => {
      const cells = [...body.rows[0].cells];
      return { body, values: cells.map(valueOf), text: cells.map((cell) => cell.textContent).join(" ").toLowerCase() };
    });
    const searchable = rows.length > PAGE_ROWS || card.querySelector(".examples");
    const tools = Object.assign(document.createElement("div"), { className: searchable ? "tools" : "tools corner" });
    table.parentElement.before(tools);
    const search = add(tools, "input", { type: "search", placeholder: "Search", ariaLabel: "Search the table", hidden: !searchable });
    const count = add(tools, "output"), more = add(card, "button", { className: "more", textContent: "Show more" });
    let limit = PAGE_ROWS;

    function matching() {
      const terms = search.value.toLowerCase().split(/\s+/);
      return rows.filter((row) => terms.every((term) => row.text.includes(term)));
    }
    function show() {
      const found = matching(), shown = new Set(found.slice(0, limit));
      for (const row of rows) row.body.hidden = !shown.has(row);
      count.textContent = searchable ? `${shown.size} of ${found.length} rows` : "";
      more.hidden = found.length <= limit;
    }
    function sortBy(column) {
      const head = heads[column], first = head.classList.contains("number") ? "descending" : "ascending";
      const order = head.ariaSort !== first ? first : first === "ascending" ? "descending" : "ascending";
      heads.forEach((other) => (other.ariaSort = other === head ? order : null));
      rows.sort((one, other) => {
        const [a, b] = [one.values[column], other.values[column]];
        if (a === null || b === null) return (a === null) - (b === null);
        const rising = typeof a === "number" ? (a > b) - (a < b) : a.localeCompare(b);
        return order === "ascending" ? rising : -rising;
      });
      table.append(...rows.map((row) => row.body));
      show();
    }

    heads.forEach((head, column) => {
      const textContent = head.textContent;
      head.replaceChildren();
      add(head, "button", { textContent, title: "Sort", onclick: () => sortBy(column) });
    });
    for (const examples of table.querySelectorAll(".examples")) {
      const row = examples.previousElementSibling;
      const button = add(row, "button", { className: "unfold", ariaLabel: "Example tweets", ariaExpanded: "false" });
      row.cells[0].prepend(button);
      row.style.cursor = "pointer";
      row.onclick = () => {
        examples.hidden = !examples.hidden;
        button.ariaExpanded = String(!examples.hidden);
      };
    }
    const onclick = () => saveCsv(card, [heads.map((head) => head.dataset.key), ...matching().map((row) => row.values)]);
    add(tools, "button", { textContent: "CSV", title: "Save the matching rows as CSV", onclick });
    if (rows.length <= PRINT_ROWS && !card.querySelector(".examples")) {
      addEventListener("beforeprint", () => {
        card.open = true;
        limit = PRINT_ROWS;
        show();
      });
    }
    search.oninput = show;
    more.onclick = () => {
      limit *= 4;
      show();
    };
    show();
  }

  document.querySelectorAll("table").forEach(setUpTable);
  // All are measured before any is drawn, which spares the browser a layout for each.
  const holders = [...document.querySelectorAll(".chart")].map((holder) => [holder, holder.clientWidth]);
  for (const [holder, width] of holders) setUpChart(holder, width);
})();
