// Opens warplens's two HTML pages from disk. The argument is a scratch folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { withPage } from "./browser";

const FILE_NAME = `<script>document.title='forged'<x> "a" & 'b'.cu`;
const LINE = `  *sum = __dp4a(a, b, 0); // </pre><script>document.title = "forged"</script> &lt; 'c'`;

const folder = process.argv[2] ?? "";

async function open(page: Page, args: string[]): Promise<void> {
  const path = join(folder, `${args[0]}.html`);
  const options = { cwd: folder, maxBuffer: 1 << 28 };
  writeFileSync(path, execFileSync("warplens", [...args, "--format", "html"], options));
  await page.goto(pathToFileURL(path).href);
}

/** Only the table scrolls sideways. */
async function assertFitsAPhone(page: Page): Promise<void> {
  const desktop = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  if (desktop) await page.setViewportSize(desktop);
}

async function supportMatrix(page: Page): Promise<void> {
  writeFileSync(join(folder, FILE_NAME), `__global__ void dot(int *sum, int a, int b) {\n${LINE}\n}\n`);
  writeFileSync(join(folder, "a.cu"), "__global__ void clear(int *x) { *x = 0; }\n");
  await open(page, ["targets", "a.cu", FILE_NAME, "--arch", "sm_60,sm_61"]);
  assert.match(await page.locator("#summary tbody tr").first().innerText(), /sm_60[^]*1 failing[^]*__dp4a/);
  const units = page.locator("tr.unit:visible th span");
  const kernels = page.locator("tr.kernel:visible");
  assert.deepEqual(await units.allTextContents(), [FILE_NAME, "a.cu"]);
  assert.equal(await kernels.count(), 0);
  await page.fill("#search", "clear");
  assert.deepEqual(await units.allTextContents(), ["a.cu"]);
  assert.equal(await kernels.count(), 1);
  await page.fill("#search", "");
  await page.check("#blocked");
  await units.click();
  assert.deepEqual(await kernels.locator("td[title]").allTextContents(), ["✗", "✓"]);

  const reason = page.locator("[popover]:visible");
  assert.equal(await reason.count(), 0);
  await page.locator("tr.kernel td.fails button").click();
  assert.equal(await reason.locator("pre").textContent(), LINE);
  assert.equal(await reason.locator("mark").textContent(), "__dp4a(a, b, 0)");
  assert.match(await reason.locator("h2").innerText(), /sm_61/);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.title(), "GPU support");
  await assertFitsAPhone(page);
}

async function compatibilityTable(page: Page): Promise<void> {
  await open(page, ["list"]);
  const rows = page.locator("#rows tr");
  const firstPage = await rows.count();
  await page.click("#more");
  assert.equal(await rows.count(), 2 * firstPage);

  await page.fill("#search", "__nvvm_redux_sync_add");
  await page.selectOption("#kind", "builtin");
  assert.equal(await rows.count(), 1);
  assert.equal(await rows.locator("td[title=sm_75]").textContent(), "✗");
  assert.equal(await rows.locator("td[title=sm_80]").textContent(), "✓");
  assert.match(await page.locator("#generations").innerText(), /Turing\s+Ampere/);
  await rows.click();
  assert.match(await page.locator("#details").innerText(), /redux\.sync\.add\.s32[^]*Ampere: sm_80/);
  await page.keyboard.press("Escape");
  await page.selectOption("#target", "sm_75");
  assert.equal(await rows.count(), 0);

  await page.selectOption("#kind", "cuda");
  await page.fill("#search", "tex2D <class");
  await rows.first().locator("button").click();
  assert.match(await page.locator("#details pre").innerText(), /template <class T>/);
  await assertFitsAPhone(page);
}

void withPage(async (page) => {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) problems.push(`loads ${request.url()}`);
  });
  await supportMatrix(page);
  await compatibilityTable(page);
  assert.deepEqual(problems, []);
});
