// A thin client: all analysis happens in `warplens lsp`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { PTX_SCHEME, PtxDocuments } from "./ptx";
import { TargetPicker } from "./targets";

// C and C++ are here for headers; the server ignores files that no GPU unit includes.
const LANGUAGES = ["cuda-cpp", "cpp", "c"];

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const settings = vscode.workspace.getConfiguration("warplens");
  const client: LanguageClient = new LanguageClient(
    "warplens",
    { command: settings.get("path", "warplens"), args: ["lsp"] },
    {
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })),
      initializationOptions: { arch: settings.get("arch", "") },
      synchronize: { configurationSection: "warplens" },
      middleware: {
        // The server would show a file on disk; a virtual document can follow the edits.
        executeCommand: (command, args, next) =>
          command === "warplens.showPtx"
            ? ptx.open(vscode.Uri.parse(args[0]), args[1])
            : next(command, args),
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          ptx.refresh(uri);
          void picker.refresh();
        },
      },
    },
  );
  const ptx = new PtxDocuments(client);
  const picker = new TargetPicker(client);

  context.subscriptions.push(
    client,
    picker,
    vscode.workspace.registerTextDocumentContentProvider(PTX_SCHEME, ptx),
    vscode.window.onDidChangeActiveTextEditor(() => picker.refresh()),
    vscode.commands.registerCommand("warplens.pickTargets", () => picker.pick()),
    vscode.commands.registerCommand("warplens.openPtx", async () => {
      const editor = vscode.window.activeTextEditor;
      if (editor) await ptx.open(editor.document.uri);
    }),
  );
  await client.start();
}
