/** What the server adds to LSP. Its side of this is in server/keywright/lsp/overview.py and status.py. */

import { type Location, NotificationType, NotificationType0, RequestType } from "vscode-languageclient/node";

export interface Status {
  state: "loading" | "ready" | "error";
  /** The task, the device or the fault. */
  summary: string;
  detail: string;
}

export interface Keyword {
  text: string;
  score: number | null;
  reason: string;
  flagged: "error" | "warning" | "info" | null;
  location: Location;
}

export interface Suggestion {
  text: string;
  score: number;
}

export interface Paper {
  id: string;
  title: string;
  byline: string;
  similarity: number;
  url: string | null;
  cited: boolean;
}

export interface Overview {
  keywords: Keyword[];
  suggestions: Suggestion[];
  papers: Paper[];
  /** Why there are no papers, or why some may be missing. */
  remark: string | null;
}

export const status = new NotificationType<Status>("keywright/status");
export const checked = new NotificationType0("keywright/checked");
export const overview = new RequestType<{ uri: string }, Overview | null, void>("keywright/overview");
export const report = new RequestType<{ uri: string }, string | null, void>("keywright/report");
