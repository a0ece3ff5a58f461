/** Starting, restarting and stopping the language server. */

import { homedir } from "node:os";
import { commands, EventEmitter, type LogOutputChannel, window, workspace } from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import type { Environment } from "./environment";
import { findServer } from "./programs";
import * as protocol from "./protocol";
import type { StatusBar } from "./statusBar";

// A manuscript also takes text from, and cites into, the last two; the server must see their unsaved state.
const DOCUMENTS = [
  ...["latex", "tex", "markdown", "quarto", "rmd"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/*.bib" },
  { scheme: "file", pattern: "**/{_quarto,myst}.{yml,yaml}" },
];

export class Server {
  private current: LanguageClient | undefined;
  private turn = Promise.resolve();
  private readonly changed = new EventEmitter<void>();
  /** Fires when the server has new results, starts or stops. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly environment: Environment,
    private readonly statusBar: StatusBar,
    private readonly log: LogOutputChannel,
  ) {}

  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  restart(): Promise<void> {
    return this.stopAnd(() => this.start());
  }

  install(): Promise<void> {
    return this.stopAnd(async () => {
      this.statusBar.show({ state: "loading", summary: "installing", detail: "Installing the language server" });
      await this.environment.install();
      await this.start();
    });
  }

  async stop(): Promise<void> {
    // A client that failed to start, or whose server hangs, rejects; its process is ended all the same.
    await this.current?.dispose().catch((error) => this.log.warn(String(error)));
    this.current = undefined;
  }

  /** One step at a time, or two quick restarts would leave two servers. */
  private stopAnd(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn
      .then(() => this.stop())
      .then(step)
      .catch((error) => this.fail(error));
    return this.turn;
  }

  private async start(): Promise<void> {
    const command = (await findServer()) ?? this.environment.server;
    if (!command) {
      void this.offerInstall();
      return;
    }
    this.statusBar.show({ state: "loading", summary: "starting", detail: command });
    this.current = this.connect(command);
    await this.current.start();
  }

  private connect(command: string): LanguageClient {
    const device = workspace.getConfiguration("keywright").get<string>("device", "auto");
    const args = device === "auto" ? ["serve"] : ["serve", "--device", device];
    const client = new LanguageClient(
      "keywright",
      "Keywright",
      { command, args, options: { cwd: homedir() } },
      { documentSelector: DOCUMENTS, outputChannel: this.log, initializationOptions: { notifications: true } },
    );
    client.onNotification(protocol.status, (status) => {
      this.statusBar.show(status);
      this.changed.fire();
    });
    client.onNotification(protocol.checked, () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      void commands.executeCommand("setContext", "keywright.running", newState === State.Running);
      if (newState === State.Stopped) {
        this.statusBar.show({ state: "error", summary: "stopped", detail: "Click to restart" }, "keywright.restart");
      }
      this.changed.fire();
    });
    return client;
  }

  private async offerInstall(): Promise<void> {
    this.statusBar.show({ state: "error", summary: "not installed", detail: "Click to install" }, "keywright.install");
    const question = "Keywright needs its language server. Install it into a private Python environment?";
    if ((await window.showInformationMessage(question, "Install", "Not Now")) === "Install") {
      await this.install();
    }
  }

  private fail(error: unknown): void {
    const detail = error instanceof Error ? error.message : String(error);
    this.log.error(detail);
    this.statusBar.show({ state: "error", summary: "can't start", detail });
    void window.showErrorMessage(`Keywright: ${detail}`, "Show Log").then((chosen) => chosen && this.log.show());
  }
}
