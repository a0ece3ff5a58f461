/** The private Python environment that the extension installs its own wheel into. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type ExtensionContext, type LogOutputChannel, ProgressLocation, window } from "vscode";
import { findPython } from "./programs";

const PROGRAMS = process.platform === "win32" ? "Scripts" : "bin";
const SUFFIX = process.platform === "win32" ? ".exe" : "";

export class Environment {
  private readonly storage: string;
  private readonly folder: string;
  /** Written last, so that an install that was cut short is never run. */
  private readonly receipt: string;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.folder = join(this.storage, "environment");
    this.receipt = join(this.folder, `installed-${context.extension.packageJSON.version}`);
  }

  /** The server, if this version of the extension installed it. */
  get server(): string | undefined {
    return existsSync(this.receipt) ? this.program("keywright") : undefined;
  }

  /** Throws the cause of a failure. Resolves without a server if the user cancels. */
  async install(): Promise<void> {
    const python = await findPython();
    const options = { location: ProgressLocation.Notification, title: "Installing Keywright", cancellable: true };
    await window.withProgress(options, async (progress, cancellation) => {
      const abort = new AbortController();
      cancellation.onCancellationRequested(() => abort.abort());
      await mkdir(this.storage, { recursive: true });
      await rm(this.receipt, { force: true });
      try {
        for (const [message, program, args] of await this.steps(python)) {
          progress.report({ message });
          await this.run(program, args, abort.signal, (line) => progress.report({ message: line }));
        }
        await writeFile(this.receipt, "");
      } catch (error) {
        if (!abort.signal.aborted) {
          throw error;
        }
      }
    });
  }

  private async steps(python: string): Promise<[string, string, string[]][]> {
    const own = this.program("python");
    // uv reads the GPU driver's version, and takes the build of torch that fits it or else the small CPU one.
    const fitting = ["--torch-backend", "auto", "--compile-bytecode"];
    return [
      ["Making a Python environment", python, ["-I", "-m", "venv", "--clear", this.folder]],
      ["Fetching the installer", own, ["-I", "-m", "pip", "install", "--quiet", "uv>=0.8"]],
      ["Fetching packages", this.program("uv"), ["pip", "install", "--python", own, ...fitting, await this.wheel()]],
    ];
  }

  private async wheel(): Promise<string> {
    const folder = this.context.asAbsolutePath("dist");
    const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
    if (!name) {
      throw new Error("This build of the extension carries no wheel.");
    }
    return join(folder, name);
  }

  private async run(program: string, args: string[], signal: AbortSignal, show: (line: string) => void): Promise<void> {
    this.log.info([program, ...args].join(" "));
    const child = spawn(program, args, { cwd: this.storage, signal, windowsHide: true });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        this.log.info(line);
        lines.push(line.trim());
        show(line);
      });
    }
    const [code] = await once(child, "close");
    if (code !== 0) {
      // The cause takes a few lines: Debian's Python, for one, names the package that it lacks among them.
      throw new Error(`The install failed. ${lines.filter(Boolean).slice(-6).join(" ")}`);
    }
  }

  private program(name: string): string {
    return join(this.folder, PROGRAMS, name + SUFFIX);
  }
}
