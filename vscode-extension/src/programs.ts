/** Finding programs. Nothing here looks in the workspace, so a repository can't choose what runs. */

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";
import which from "which";

// Newest last: torch comes late to a new Python.
const PYTHONS = ["python3", "python", "py", "python3.11", "python3.12", "python3.13", "python3.14"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))";

export async function findServer(): Promise<string | undefined> {
  return (await configured("serverPath")) ?? search("keywright");
}

export async function findPython(): Promise<string> {
  const chosen = await configured("pythonPath");
  for (const python of chosen ? [chosen] : await Promise.all(PYTHONS.map(search))) {
    if (python && (await succeeds(python, ["-I", "-c", IS_RECENT]))) {
      return python;
    }
  }
  throw new Error(
    chosen
      ? `${chosen} is not Python 3.11 or later. Change the setting keywright.pythonPath.`
      : "Python 3.11 or later was not found. Install it from python.org, then restart VS Code.",
  );
}

async function configured(setting: string): Promise<string | undefined> {
  const path = workspace.getConfiguration("keywright").get(setting, "").trim();
  if (!path) {
    return undefined;
  }
  const expanded = path.replace(/^~(?=[/\\])/, homedir);
  const found = isAbsolute(expanded) ? await which(expanded, { nothrow: true }) : await search(expanded);
  if (!found) {
    throw new Error(`The setting keywright.${setting} names no program: ${path}`);
  }
  return found;
}

async function search(name: string): Promise<string | undefined> {
  // pipx and uv put programs in ~/.local/bin, which an editor started from the desktop often lacks on its PATH.
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".local", "bin")];
  for (const folder of folders.filter(isAbsolute)) {
    const found = await which(join(folder, name), { nothrow: true });
    if (found) {
      return found;
    }
  }
  return undefined;
}

function succeeds(program: string, args: string[]): Promise<boolean> {
  return promisify(execFile)(program, args, { cwd: homedir(), timeout: 20_000 }).then(
    () => true,
    () => false,
  );
}
