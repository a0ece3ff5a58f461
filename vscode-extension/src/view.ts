/** The side view, which follows the manuscript being edited. */

import { isDeepStrictEqual } from "node:util";
import { commands, EventEmitter, env, type TextEditor, type TreeDataProvider, Uri, window } from "vscode";
import * as protocol from "./protocol";
import { type Row, rows } from "./rows";
import type { Server } from "./server";

export class ManuscriptView implements TreeDataProvider<Row> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private editor: TextEditor | undefined;
  private overview: protocol.Overview | null | undefined;

  constructor(private readonly server: Server) {}

  /** The file last edited, which stays the subject while the focus is in the report or the log. */
  get uri(): string | undefined {
    return this.editor?.document.uri.toString();
  }

  async refresh(): Promise<void> {
    if (window.activeTextEditor?.document.uri.scheme === "file") {
      this.editor = window.activeTextEditor;
    }
    const request = this.uri ? this.server.client?.sendRequest(protocol.overview, { uri: this.uri }) : undefined;
    const overview = await request?.catch(() => undefined); // The server may be stopping.
    // Drawing the same rows again would swallow a click on one of them.
    if (!isDeepStrictEqual(overview, this.overview)) {
      this.overview = overview;
      this.changed.fire();
    }
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(parent?: Row): Row[] {
    return (parent ? parent.children : this.overview && rows(this.overview)) ?? [];
  }

  async add({ suggestion }: Row): Promise<void> {
    await commands.executeCommand("keywright.addKeyword", this.uri, suggestion?.text);
  }

  async cite({ paper }: Row): Promise<void> {
    await commands.executeCommand("keywright.cite", this.uri, this.editor?.selection.end, paper?.id);
  }

  async open({ paper }: Row): Promise<void> {
    if (paper?.url) {
      await env.openExternal(Uri.parse(paper.url));
    }
  }
}
