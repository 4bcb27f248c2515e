// Drives the packaged extension in code-server. The arguments are a copy of editors/sample and,
// if one is wanted, the path for a screenshot.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { withPage } from "./browser";

const [project = "", screenshot] = process.argv.slice(2);

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "editor.inlayHints.maximumLength": 0,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  // code-server gives extensions the PATH of a login shell, not the one that it was started with.
  "warplens.path": process.env.WARPLENS_BIN,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function startCodeServer(home: string): ChildProcess {
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(home, scope));
    writeFileSync(join(home, scope, "settings.json"), JSON.stringify(SETTINGS));
  }
  const common = ["--user-data-dir", home, "--config", join(home, "config.yaml")];
  // Without a gallery, nothing asks the network for extensions.
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", [...common, "--install-extension", "warplens.vsix"], { env });
  const serve = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust"];
  const offline = ["--disable-telemetry", "--disable-update-check"];
  // Its launcher passes no signal on, so it gets a process group that can be ended as a whole.
  return spawn("code-server", [...common, ...serve, ...offline], { env, detached: true });
}

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    server.stdout?.on("data", (chunk: Buffer) => {
      const address = /listening on (http:\S+)/.exec(chunk.toString())?.[1];
      if (address) resolve(address);
    });
    server.on("exit", () => reject(new Error("code-server ended")));
  });
}

function printClientLogs(home: string): void {
  for (const name of readdirSync(home, { recursive: true, encoding: "utf8" })) {
    if (name.endsWith("warplens.log")) console.error(readFileSync(join(home, name), "utf8"));
  }
}

async function runCommand(page: Page, title: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
}

async function useExtension(page: Page): Promise<void> {
  const source = page.locator(".monaco-editor[data-uri$='pool.cu']");
  const squiggle = source.locator(".squiggly-error");
  const call = source.getByText("atomicAdd");
  await page.getByRole("treeitem", { name: "pool.cu" }).dblclick();
  await squiggle.waitFor();
  await source.getByText("builds for sm_70, sm_80, sm_90").waitFor();
  await runCommand(page, "View: Toggle Primary Side Bar Visibility");

  // A click that lands while the editor draws its code lenses again is lost.
  const target = page.locator(".quick-input-list .monaco-list-row", { hasText: "sm_80" });
  for (let tries = 0; tries < 4 && !(await target.isVisible()); tries++) {
    await source.getByText("Show PTX").click();
    await target.waitFor({ timeout: 5000 }).catch(() => undefined);
  }
  await target.click();
  await page.locator(".monaco-editor[data-uri*='sm_80.ptx']").getByText(".target sm_80").waitFor();

  await call.click();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.press("ControlOrMeta+i");
  const hover = page.locator(".monaco-hover:visible");
  await hover.getByText("fails on sm_60, sm_61").waitFor();
  await hover.getByText("not on sm_60, sm_61").first().waitFor({ state: "attached" });
  if (screenshot) await page.screenshot({ path: screenshot });

  await page.keyboard.press("Escape");
  await page.keyboard.press("ControlOrMeta+.");
  await page.locator(".action-widget").getByText("Guard with").waitFor();
  await page.keyboard.press("Enter");
  await source.getByText("__trap").waitFor();
  await squiggle.waitFor({ state: "detached" });

  await page.getByText("warplens: 5 targets").click();
  // The list scrolls as it opens, so it is narrowed to one row before the click.
  const rows = page.locator(".quick-input-list .monaco-list-row");
  await rows.filter({ hasText: "sm_61" }).waitFor();
  await page.locator(".quick-input-box input").fill("sm_60");
  await rows.nth(1).waitFor({ state: "detached" });
  await rows.click();
  await page.getByText("4 Selected").waitFor();
  await page.getByRole("button", { name: "OK", exact: true }).click();
  await page.getByText("warplens: sm_61, sm_70, sm_80, sm_90").waitFor();
}

async function main(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "code-server"));
  const server = startCodeServer(home);
  const ended = new Promise((resolve) => server.on("close", resolve));
  try {
    const address = await addressOf(server);
    await withPage(async (page) => {
      await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
      await useExtension(page).catch(async (error: unknown) => {
        await page.screenshot({ path: join("dist", "failure.png") });
        printClientLogs(home);
        throw error;
      });
    });
  } finally {
    if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

void main();
