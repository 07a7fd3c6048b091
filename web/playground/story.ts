// The story's files and their annotations. The convention is set out in
// ../story.go, which reads the same files for the tests.

import { getOperationAST, parse } from "graphql";

export interface Step {
  query: string;
  title: string;
  /** The operation's name, by which an edited tab is still recognised. */
  name: string;
  variables: string[];
  /** Whether it says who runs it. Other tabs take no part in the story. */
  annotated: boolean;
  /** The name under which the caller's token is remembered; none for nobody. */
  token?: string;
  /** Name to path. */
  remember: Map<string, string>;
  /** Path to value. */
  until: Map<string, string>;
  /** The path of the payment that the customer must confirm. */
  confirm?: string;
}

/** Reads any tab, so the annotations also work in one's own operations. */
export function parseStep(query: string): Step {
  const operation = operationOf(query);
  const step: Step = {
    query,
    title: /^# (.*)/.exec(query)?.[1] ?? "",
    name: operation?.name?.value ?? "",
    variables: operation?.variableDefinitions?.map(({ variable }) => variable.name.value) ?? [],
    annotated: /^# @as /m.test(query),
    remember: new Map(),
    until: new Map(),
  };
  for (const [, keyword, left = "", right = ""] of query.matchAll(/^# @(\w+) (\S+)(?: = (\S+))?/gm)) {
    if (keyword === "as" && left !== "nobody") step.token = `${left}Token`;
    if (keyword === "remember") step.remember.set(left, right);
    if (keyword === "until") step.until.set(left, right);
    if (keyword === "confirm") step.confirm = left;
  }
  return step;
}

function operationOf(query: string) {
  try {
    return getOperationAST(parse(query));
  } catch {
    return null; // still being typed
  }
}

/** Follows a path such as order.lines.0.id; null where it leads nowhere. */
export function valueAt(data: unknown, path: string): unknown {
  return (
    path.split(".").reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], data) ?? null
  );
}

const files = import.meta.glob<string>("./story/*.graphql", { query: "?raw", import: "default", eager: true });

export const story = Object.entries(files)
  .sort(([a], [b]) => a.localeCompare(b))
  .map(([, query]) => parseStep(query));
