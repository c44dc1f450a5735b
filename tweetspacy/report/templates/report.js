// Draws the charts, and makes tables sortable, searchable and savable. No string becomes markup.
"use strict";
(() => {
  const PAGE_ROWS = 15;
  const PRINT_ROWS = 100;
  const PRINT_COLUMNS = 4; // A folded table that is wider only repeats a chart's figures.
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

  async function savePng(card, svg) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
    await image.decode();
    const size = { width: 3 * image.width, height: 3 * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    canvas.toBlob((blob) => save(card, "png", blob, "image/png"));
  }

  // Built from text nodes, because ECharts would read a string as HTML.
  function tooltip(spec, row) {
    if (!row) return "";
    const tip = Object.assign(document.createElement("div"), { className: "tip" });
    for (const [key, value] of Object.entries(row)) {
      add(tip, "span", { textContent: words(key) });
      add(tip, "b", { textContent: cut(format(spec, key, value), 40) });
    }
    return tip;
  }

  function setUpChart(holder, firstWidth) {
    const card = holder.parentElement, whole = JSON.parse(holder.nextElementSibling.textContent);
    const chart = echarts.init(holder, null, { renderer: "svg", width: 100, height: 100 });
    let drawnAt = 0, spec = chosen(whole);
    function draw(width, again) {
      if (!width || (width === drawnAt && !again)) return;
      drawnAt = width;
      try {
        const [option, height] = layout(spec, width);
        chart.clear();
        chart.resize({ width, height });
        chart.setOption({ ...option, tooltip: { confine: true, formatter: ({ data }) => tooltip(spec, data?.row) } });
        holder.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
      } catch (error) {
        holder.textContent = "This chart could not be drawn. Its data can be saved as CSV.";
        console.error(error);
      }
    }
    const menus = (spec.chosen ?? []).map((value) => {
      const menu = Object.assign(document.createElement("select"), { ariaLabel: words(whole.menu) });
      distinct(whole.rows, whole.menu).forEach((text) => add(menu, "option", { text, value: text, selected: text === value }));
      menu.onchange = () => {
        spec = chosen(whole, menus.map((one) => one.value));
        draw(drawnAt, true);
      };
      holder.before(menu);
      return menu;
    });
    const keys = Object.keys(whole.rows[0]), tools = add(card.querySelector("figcaption"), "span", { className: "tools" });
    const image = () => figure(spec, PRINT_WIDTHS[spec.width === "full" ? "full" : "half"]);
    const formats = {
      SVG: () => save(card, "svg", image(), "image/svg+xml"),
      PNG: () => savePng(card, image()),
      CSV: () => saveCsv(card, [keys, ...whole.rows.map((row) => keys.map((key) => row[key]))]),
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

  // The first rows are in the page. The others are data, and get their elements when first shown.
  function tableRows(table, keys) {
    const valueOf = ({ dataset: { value }, textContent }) =>
      value === undefined ? textContent : value === "" ? null : Number(value.replace("inf", "Infinity"));
    const further = JSON.parse(table.parentElement.nextElementSibling.textContent);
    const written = [...table.tBodies].map((body) => ({ values: [...body.rows[0].cells].map(valueOf), element: () => body }));
    const kept = further.rows.map((given) => {
      const values = given.map((value) => (value === "∞" ? Infinity : value));
      const element = () => {
        const body = document.createElement("tbody"), row = body.insertRow();
        given.forEach((value, i) => {
          const cell = row.insertCell();
          if (typeof values[i] === "number") cell.dataset.value = value;
          else cell.dir = "auto";
          cell.textContent = format(further, keys[i], value);
        });
        return body;
      };
      return { values, element };
    });
    return [...written, ...kept].map((row) => ({ ...row, text: row.values.join(" ").toLowerCase() }));
  }

  function setUpTable(table) {
    const card = table.closest(".card"), heads = [...table.tHead.rows[0].cells], keys = heads.map((head) => head.dataset.key);
    const rows = tableRows(table, keys), searchable = rows.length > PAGE_ROWS;
    const tools = Object.assign(document.createElement("div"), { className: searchable ? "tools" : "tools corner" });
    table.parentElement.before(tools);
    const search = add(tools, "input", { type: "search", placeholder: "Search", ariaLabel: "Search the table", hidden: !searchable });
    const count = add(tools, "output"), more = add(card, "button", { className: "more", textContent: "Show more" });
    let limit = PAGE_ROWS, onScreen;

    function matching() {
      const terms = search.value.toLowerCase().split(/\s+/);
      return rows.filter((row) => terms.every((term) => row.text.includes(term)));
    }
    function show() {
      const found = matching(), shown = found.slice(0, limit), total = (some) => format({ percent: [] }, "", some.length);
      table.replaceChildren(table.tHead, ...shown.map((row) => row.element()));
      const matches = search.value.trim() ? ` that match “${search.value.trim()}”, of ${total(rows)}` : "";
      count.textContent = searchable ? `${total(shown)} of ${total(found)} rows${matches}` : "";
      more.hidden = found.length <= limit;
    }
    function sortBy(column) {
      const head = heads[column], first = head.classList.contains("number") ? "descending" : "ascending";
      const order = head.ariaSort !== first ? first : first === "ascending" ? "descending" : "ascending";
      heads.forEach((other) => (other.ariaSort = other === head ? order : null));
      rows.sort((one, other) => {
        const [a, b] = [one.values[column], other.values[column]];
        if (a === null || b === null) return (a === null) - (b === null);
        const rising = typeof a === "number" ? (a > b) - (a < b) : String(a).localeCompare(b);
        return order === "ascending" ? rising : -rising;
      });
      show();
    }

    heads.forEach((head, column) => {
      const textContent = head.textContent;
      head.replaceChildren();
      add(head, "button", { textContent, title: "Sort", onclick: () => sortBy(column) });
    });
    const fewQuotes = table.querySelectorAll("blockquote").length <= PAGE_ROWS;
    for (const examples of table.querySelectorAll(".examples")) {
      const row = examples.previousElementSibling;
      examples.hidden = !fewQuotes;
      examples.classList.toggle("printed", !searchable);
      const button = add(row, "button", { className: "unfold", ariaLabel: "Example tweets", ariaExpanded: String(fewQuotes) });
      row.cells[0].prepend(button);
      row.style.cursor = "pointer";
      row.onclick = () => {
        examples.hidden = !examples.hidden;
        button.ariaExpanded = String(!examples.hidden);
      };
    }
    const onclick = () => saveCsv(card, [keys, ...matching().map((row) => row.values)]);
    add(tools, "button", { textContent: "CSV", title: "Save the matching rows as CSV", onclick });
    addEventListener("beforeprint", () => {
      onScreen = [limit, card.open];
      card.open ||= rows.length <= PRINT_ROWS && keys.length <= PRINT_COLUMNS;
      if (rows.length <= PRINT_ROWS) limit = PRINT_ROWS;
      show();
    });
    addEventListener("afterprint", () => {
      [limit, card.open] = onScreen;
      show();
    });
    search.oninput = show;
    more.onclick = () => {
      limit *= 4;
      show();
    };
    show();
  }

  const world = JSON.parse(document.getElementById("world").textContent);
  if (world) registerWorld(world);
  document.querySelectorAll("table").forEach(setUpTable);
  // All are measured before any is drawn, which spares the browser a layout for each.
  const holders = [...document.querySelectorAll(".chart")].map((holder) => [holder, holder.clientWidth]);
  for (const [holder, width] of holders) setUpChart(holder, width);
})();
