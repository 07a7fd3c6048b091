// Ties the story to GraphiQL's tabs.

import { tryParseJSONC, useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import { useEffect, useMemo, useRef } from "react";

import { useMemory } from "./memory";
import { parseStep, type Step } from "./story";

/** The active tab, as it now reads. */
export function useActiveStep(): Step {
  const query = useGraphiQL(({ tabs, activeTabIndex }) => tabs[activeTabIndex]?.query ?? "");
  return useMemo(() => parseStep(query), [query]);
}

/** Beside the story's panel there is little room: wraps long lines, and keeps the active tab in view. */
export function useReadableTab() {
  const { index, editor } = useGraphiQL(({ activeTabIndex, queryEditor }) => ({
    index: activeTabIndex,
    editor: queryEditor,
  }));
  useEffect(() => {
    editor?.updateOptions({ wordWrap: "on", wrappingIndent: "indent" });
    document.getElementById(`graphiql-session-tab-${index}`)?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [editor, index]);
}

/** Returns a function that goes to a step's tab, reopening it if it was closed. */
export function useOpenStep() {
  const actions = useGraphiQLActions();
  const { tabs, queryEditor } = useGraphiQL(({ tabs, queryEditor }) => ({ tabs, queryEditor }));
  return (step: Step) => {
    const index = tabs.findIndex(({ title }) => title === step.name);
    if (index >= 0) {
      actions.changeTab(index);
    } else {
      actions.addTab();
      queryEditor?.setValue(step.query);
    }
  };
}

/**
 * Writes remembered values into the active tab's variables. Each is written to
 * a tab once, so an edit by hand stands until a new value is remembered.
 */
export function useFilledVariables(step: Step) {
  const values = useMemory((memory) => memory.values);
  const { tabId, editor } = useGraphiQL(({ tabs, activeTabIndex, variableEditor }) => ({
    tabId: tabs[activeTabIndex]?.id,
    editor: variableEditor,
  }));
  const written = useRef(new Map<string | undefined, Record<string, unknown>>());

  useEffect(() => {
    if (!editor || !step.annotated) return;
    const before = written.current.get(tabId) ?? {};
    const fresh = step.variables.filter((name) => values[name] !== undefined && values[name] !== before[name]);
    if (fresh.length === 0) return;

    let typed;
    try {
      typed = tryParseJSONC(editor.getValue());
    } catch {
      return; // still being typed
    }
    const news = Object.fromEntries(fresh.map((name) => [name, values[name]]));
    written.current.set(tabId, { ...before, ...news });
    editor.setValue(JSON.stringify({ ...typed, ...news }, null, 2));
  }, [editor, step, tabId, values]);
}
