/** The status bar item: what the server is doing, its device, or what is wrong. */

import { type Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { Status } from "./protocol";

const ICONS = { loading: "loading~spin", ready: "key", error: "warning" };

export class StatusBar implements Disposable {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);

  show({ state, summary, detail }: Status, command?: string): void {
    this.item.name = "Keywright";
    this.item.text = `$(${ICONS[state]}) Keywright: ${summary}`;
    this.item.tooltip = detail;
    this.item.command = command ?? (state === "error" ? "keywright.showLog" : "keywright.manuscript.focus");
    this.item.backgroundColor = state === "error" ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
