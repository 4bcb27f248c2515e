// The two requests that `warplens lsp` adds to the protocol.

import { RequestType } from "vscode-languageclient/node";

export interface Targets {
  /** The targets that the document is checked for. */
  selected: string[];
  all: string[];
}

export const targetsRequest = new RequestType<{ uri: string }, Targets, void>("warplens/targets");

export const ptxRequest = new RequestType<{ uri: string; target: string }, { text: string }, void>(
  "warplens/ptx",
);
