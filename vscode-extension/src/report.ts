/** The supervisor's report, in a panel beside the manuscript. */

import { ViewColumn, window } from "vscode";
import * as protocol from "./protocol";
import type { Server } from "./server";

export async function openReport(server: Server, uri: string | undefined): Promise<void> {
  const html = uri && (await server.client?.sendRequest(protocol.report, { uri }));
  if (!html) {
    void window.showInformationMessage("Keywright: open a manuscript to see its report.");
    return;
  }
  const sealed = { enableScripts: false, localResourceRoots: [] };
  window.createWebviewPanel("keywright.report", "Keywright Report", ViewColumn.Beside, sealed).webview.html = html;
}
