import assert from "node:assert/strict";
import { chromium, type Page } from "playwright-core";

/** Runs `test` on a page of the headless Chromium that `CHROMIUM` names. */
export async function withPage(test: (page: Page) => Promise<void>): Promise<void> {
  assert(process.env.CHROMIUM, "CHROMIUM must name the browser");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // Chromium refuses to start as root with its sandbox.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1680, height: 560 } });
    page.setDefaultTimeout(120_000);
    await test(page);
  } finally {
    await browser.close();
  }
}
