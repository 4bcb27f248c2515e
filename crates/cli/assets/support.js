// Filters the units and kernels of the support page.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const blocked = /** @type {HTMLInputElement} */ (document.getElementById("blocked"));
const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Element} row */
  const hasWords = (row) => {
    const name = row.querySelector("span")?.textContent?.toLowerCase() ?? "";
    return words.every((word) => name.includes(word));
  };
  /** @param {Element} row */
  const isWanted = (row) => !blocked.checked || row.querySelector(".fails, .undetermined") !== null;
  for (const body of document.querySelectorAll(".matrix tbody")) {
    const [unit, ...kernels] = body.querySelectorAll("tr");
    if (unit === undefined) continue;
    const byName = hasWords(unit);
    for (const kernel of kernels) kernel.hidden = !(isWanted(kernel) && (byName || hasWords(kernel)));
    const byKernel = !byName && kernels.some((kernel) => !kernel.hidden);
    unit.hidden = !(byKernel || (byName && isWanted(unit)));
    body.classList.toggle("found", byKernel);
  }
}

filters.oninput = filter;
filters.addEventListener("submit", (event) => event.preventDefault());
