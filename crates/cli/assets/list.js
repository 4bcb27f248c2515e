// Filters and draws the compatibility table. Text reaches the page through `textContent` only.

/**
 * @typedef {{name: string, kind: string, signature: string, intrinsics: string[], ptx: string[],
 *   requires: string, targets: string[], header: string | null, note: string | null}} Entry
 */

const ROWS_PER_PAGE = 200;

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} target */
const vendor = (target) => (target.startsWith("gfx") ? "amd" : "nvidia");

/** @type {{targets: string[], entries: Entry[]}} */
const { targets, entries } = JSON.parse(field("data").textContent ?? "");
/** @type {Record<string, string>} */
const generationOf = JSON.parse(field("generation-of").textContent ?? "");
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
 * Neighbouring targets of one generation.
 * @param {string[]} names
 */
function byGeneration(names) {
  /** @type {{generation: string, members: string[]}[]} */
  const groups = [];
  for (const name of names) {
    const generation = generationOf[name] ?? "";
    if (groups.at(-1)?.generation !== generation) groups.push({ generation, members: [] });
    groups.at(-1)?.members.push(name);
  }
  return groups;
}

/** @param {Entry} entry */
function showDetails(entry) {
  const panel = field("details");
  panel.replaceChildren();
  append(panel, "h2", entry.name);
  append(panel, "pre", entry.signature);
  const working = byGeneration(entry.targets).map((it) => `${it.generation}: ${it.members.join(", ")}`);
  const facts = {
    Note: entry.note,
    Header: entry.header,
    Intrinsics: entry.intrinsics.join("\n"),
    PTX: entry.ptx.join("\n"),
    Requires: entry.requires,
    "Works on": working.join("\n") || "none of these targets",
  };
  const list = append(panel, "dl", "");
  for (const [label, text] of Object.entries(facts)) {
    if (!text) continue;
    append(list, "dt", label);
    append(list, "dd", text);
  }
  panel.showPopover();
}

/**
 * @param {Entry} entry
 * @param {string[]} columns
 */
function row(entry, columns) {
  const line = document.createElement("tr");
  line.onclick = () => showDetails(entry);
  const heading = append(line, "th", "");
  heading.className = "name";
  const button = append(heading, "button", entry.name);
  // What follows the name tells overloads and forms apart.
  append(button, "small", entry.signature.slice(entry.signature.indexOf(entry.name) + entry.name.length));
  append(line, "td", entry.requires).className = "requires";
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
  const generations = field("generations");
  generations.replaceChildren();
  for (const text of ["Name", "Requires"]) {
    Object.assign(append(generations, "th", text), { rowSpan: 2, className: text.toLowerCase() });
  }
  for (const { generation, members } of byGeneration(columns)) {
    Object.assign(append(generations, "th", generation), { colSpan: members.length, className: "generation" });
  }
  for (const name of columns) append(headings, "th", name).className = "target";
  field("rows").replaceChildren(...shown.map((entry) => row(entry, columns)));
  field("count").textContent = `${matches.length} of ${entries.length} entries. Click one for its details.`;
  field("more").hidden = matches.length <= limit;
  field("more").onclick = () => draw(limit + ROWS_PER_PAGE);
}

field("filters").oninput = () => draw(ROWS_PER_PAGE);
field("filters").onsubmit = (event) => event.preventDefault();
draw(ROWS_PER_PAGE);
