/** Wires the parts together. Everything that any editor needs lives in the language server. */

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Environment } from "./environment";
import { openReport } from "./report";
import type { Row } from "./rows";
import { Server } from "./server";
import { StatusBar } from "./statusBar";
import { ManuscriptView } from "./view";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Keywright", { log: true });
  const statusBar = new StatusBar();
  const server = new Server(new Environment(context, log), statusBar, log);
  const view = new ManuscriptView(server);
  context.subscriptions.push(
    log,
    statusBar,
    window.registerTreeDataProvider("keywright.manuscript", view),
    window.onDidChangeActiveTextEditor(() => view.refresh()),
    server.onDidChange(() => view.refresh()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("keywright") && server.restart()),
    commands.registerCommand("keywright.restart", () => server.restart()),
    commands.registerCommand("keywright.install", () => server.install()),
    commands.registerCommand("keywright.showLog", () => log.show()),
    commands.registerCommand("keywright.openReport", () => openReport(server, view.uri)),
    commands.registerCommand("keywright.view.add", (row: Row) => view.add(row)),
    commands.registerCommand("keywright.view.cite", (row: Row) => view.cite(row)),
    commands.registerCommand("keywright.view.open", (row: Row) => view.open(row)),
  );
  running = server;
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
