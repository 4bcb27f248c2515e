// The status bar item that names the targets, and the picker behind it.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { targetsRequest, type Targets } from "./protocol";

const MOST_NAMES_SHOWN = 4;

export class TargetPicker implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);

  constructor(private readonly client: LanguageClient) {
    this.item.name = "warplens targets";
    this.item.command = "warplens.pickTargets";
  }

  async refresh(): Promise<void> {
    const selected = (await this.targetsOfActiveEditor())?.selected ?? [];
    if (selected.length === 0) {
      this.item.hide();
      return;
    }
    const names = selected.join(", ");
    const label = selected.length > MOST_NAMES_SHOWN ? `${selected.length} targets` : names;
    this.item.text = `warplens: ${label}`;
    this.item.tooltip = names;
    this.item.show();
  }

  async pick(): Promise<void> {
    const targets = await this.targetsOfActiveEditor();
    if (targets === undefined) {
      void vscode.window.showInformationMessage("Open a GPU source file first.");
      return;
    }
    const picked = await vscode.window.showQuickPick(
      targets.all.map((label) => ({ label, picked: targets.selected.includes(label) })),
      { canPickMany: true, placeHolder: "Targets to check; choose none for the project's own" },
    );
    if (picked === undefined) return;
    const scope = vscode.workspace.workspaceFolders
      ? vscode.ConfigurationTarget.Workspace
      : vscode.ConfigurationTarget.Global;
    const arch = picked.map(({ label }) => label).join(",");
    await vscode.workspace.getConfiguration("warplens").update("arch", arch || undefined, scope);
  }

  dispose(): void {
    this.item.dispose();
  }

  private async targetsOfActiveEditor(): Promise<Targets | undefined> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme !== "file") return undefined;
    return this.client.sendRequest(targetsRequest, { uri: uri.toString() });
  }
}
