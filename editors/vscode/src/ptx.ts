// Read-only PTX documents that follow their source as it is edited.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ptxRequest, targetsRequest } from "./protocol";

export const PTX_SCHEME = "warplens-ptx";

export class PtxDocuments implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly client: LanguageClient) {}

  async provideTextDocumentContent(
    view: vscode.Uri,
    token: vscode.CancellationToken,
  ): Promise<string> {
    const params = { uri: view.query, target: view.fragment };
    try {
      return (await this.client.sendRequest(ptxRequest, params, token)).text;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      return reason.replace(/^/gm, "// ");
    }
  }

  /** Opens the PTX of `source` beside it, and asks for the target if there is a choice. */
  async open(source: vscode.Uri, knownTarget?: string): Promise<void> {
    const target = knownTarget ?? (await this.askForTarget(source));
    if (target === undefined) return;
    const view = vscode.Uri.from({
      scheme: PTX_SCHEME,
      path: `${source.path}.${target}.ptx`,
      query: source.toString(),
      fragment: target,
    });
    await vscode.window.showTextDocument(view, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
    });
  }

  refresh(source: vscode.Uri): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === PTX_SCHEME && uri.query === source.toString()) this.changed.fire(uri);
    }
  }

  private async askForTarget(source: vscode.Uri): Promise<string | undefined> {
    const { selected } = await this.client.sendRequest(targetsRequest, { uri: source.toString() });
    if (selected.length === 1) return selected[0];
    return vscode.window.showQuickPick(selected.reverse(), { placeHolder: "Show the PTX for" });
  }
}
