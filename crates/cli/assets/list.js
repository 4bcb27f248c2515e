// Filters and draws the compatibility table. Text reaches the page through `textContent` only.

/**
 * @typedef {{name: string, kind: string, signature: string, intrinsics: string[], ptx: string[],
 *   requires: string, targets: string[]}} Entry
 */

const ROWS_PER_PAGE = 200;

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} target */
const vendor = (target) => (target.startsWith("gfx") ? "amd" : "nvidia");

/** @type {{targets: string[], entries: Entry[]}} */
const { targets, entries } = JSON.parse(field("data").textContent ?? "");
const searchText = entries.map((entry) =>
  [entry.name, entry.signature, ...entry.intrinsics, ...entry.ptx].join(" ").toLowerCase(),
);

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} text
 */
function append(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

/**
 * @param {Entry} entry
 * @param {string[]} columns
 */
function row(entry, columns) {
  const line = document.createElement("tr");
  const heading = append(line, "th", entry.name);
  append(heading, "small", entry.signature);
  heading.title = [...entry.intrinsics, ...entry.ptx].join("\n");
  append(line, "td", entry.requires);
  for (const target of columns) {
    const works = entry.targets.includes(target);
    const cell = append(line, "td", works ? "✓" : "✗");
    cell.className = works ? "ok" : "fails";
    cell.title = target;
  }
  return line;
}

/** @param {number} limit */
function draw(limit) {
  const words = field("search").value.toLowerCase().split(/\s+/);
  const kind = field("kind").value;
  const target = field("target").value;
  const matches = entries.filter(
    (entry, index) =>
      (kind === "" || entry.kind === kind) &&
      (target === "" || entry.targets.includes(target)) &&
      words.every((word) => searchText[index]?.includes(word)),
  );
  const shown = matches.slice(0, limit);
  // A vendor gets columns only if some row works on one of its GPUs.
  const vendors = new Set(shown.flatMap((entry) => entry.targets.map(vendor)));
  const columns = targets.filter((name) => vendors.has(vendor(name)));
  const headings = field("headings");
  headings.replaceChildren();
  for (const text of ["Name", "Requires"]) append(headings, "th", text);
  for (const name of columns) append(headings, "th", name).className = "target";
  field("rows").replaceChildren(...shown.map((entry) => row(entry, columns)));
  field("count").textContent = `${matches.length} of ${entries.length} entries`;
  field("more").hidden = matches.length <= limit;
  field("more").onclick = () => draw(limit + ROWS_PER_PAGE);
}

field("filters").oninput = () => draw(ROWS_PER_PAGE);
field("filters").onsubmit = (event) => event.preventDefault();
draw(ROWS_PER_PAGE);
