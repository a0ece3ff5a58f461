/** The rows of the side view. Labels and tooltips are plain strings, which VS Code never reads as markup. */

import { Range, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri } from "vscode";
import type { Keyword, Overview, Paper, Suggestion } from "./protocol";

export interface Row extends TreeItem {
  children?: Row[];
  suggestion?: Suggestion;
  paper?: Paper;
}

const FLAGS = {
  error: new ThemeIcon("error", new ThemeColor("problemsErrorIcon.foreground")),
  warning: new ThemeIcon("warning", new ThemeColor("problemsWarningIcon.foreground")),
  info: new ThemeIcon("info", new ThemeColor("problemsInfoIcon.foreground")),
};

export function rows({ keywords, suggestions, papers, remark }: Overview): Row[] {
  const remarks = remark ? [{ label: "", description: remark, tooltip: remark }] : [];
  return [
    group("Keywords", keywords.map(keywordRow)),
    group("Suggestions", suggestions.map(suggestionRow)),
    group("Related papers", [...papers.map(paperRow), ...remarks]),
  ];
}

function group(label: string, children: Row[]): Row {
  return {
    ...new TreeItem(label, TreeItemCollapsibleState.Expanded),
    id: label,
    description: children.length ? undefined : "none",
    children,
  };
}

function keywordRow({ text, score, reason, flagged, location }: Keyword): Row {
  const { start, end } = location.range;
  const selection = new Range(start.line, start.character, end.line, end.character);
  return {
    label: text,
    description: score === null ? "not judged" : score.toFixed(2),
    tooltip: reason,
    iconPath: flagged ? FLAGS[flagged] : new ThemeIcon(score === null ? "dash" : "check"),
    command: { title: "Show", command: "vscode.open", arguments: [Uri.parse(location.uri), { selection }] },
  };
}

function suggestionRow(suggestion: Suggestion): Row {
  return {
    label: suggestion.text,
    description: suggestion.score.toFixed(2),
    iconPath: new ThemeIcon("lightbulb"),
    contextValue: "suggestion",
    suggestion,
  };
}

function paperRow(paper: Paper): Row {
  const facts = `${paper.byline} · similarity ${Math.round(100 * paper.similarity)}${paper.cited ? " · cited" : ""}`;
  return {
    label: paper.title,
    description: facts,
    tooltip: `${paper.title}\n${facts}`,
    iconPath: new ThemeIcon(paper.cited ? "check" : "book"),
    contextValue: paper.url ? "linked-paper" : "paper",
    paper,
  };
}
