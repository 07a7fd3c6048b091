// What the story has learnt from the answers so far. It holds tokens, so it
// lives in sessionStorage and ends with the browser tab.

import type { ExecutionResult } from "graphql";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { type Step, story, valueAt } from "./story";

type Outcome = "done" | "waiting" | "failed";

interface Memory {
  values: Record<string, unknown>;
  /** By operation name. */
  outcomes: Record<string, Outcome | undefined>;
}

export const useMemory = create<Memory>()(
  persist(() => ({ values: {}, outcomes: {} }), {
    name: "larder:story",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function forget() {
  useMemory.setState({ values: {}, outcomes: {} });
}

/** Drops a token that the server no longer takes, so that the guide asks for a new one. */
export function forgetToken(name: string) {
  useMemory.setState(({ values }) => ({ values: { ...values, [name]: undefined } }));
}

export function learn(step: Step, answer: ExecutionResult) {
  const found = [...step.remember].map(([name, path]) => [name, valueAt(answer.data, path)] as const);
  const settled =
    found.every(([, value]) => value !== null) &&
    [...step.until].every(([path, value]) => String(valueAt(answer.data, path)) === value);

  let outcome: Outcome = "done";
  if (refused(answer)) outcome = "failed";
  else if (!settled) outcome = step.until.size > 0 ? "waiting" : "failed";

  const { values, outcomes } = useMemory.getState();
  const news = Object.fromEntries(found.filter(([name, value]) => value !== null && value !== values[name]));
  // A new order number, say, means that the steps that use it are to do again.
  const undone = story.filter(({ variables }) => variables.some((name) => name in news));
  useMemory.setState({
    values: { ...values, ...news },
    outcomes: {
      ...outcomes,
      ...Object.fromEntries(undone.map(({ name }) => [name, undefined])),
      [step.name]: outcome,
    },
  });
}

function refused({ data, errors }: ExecutionResult) {
  const refusals = Object.values(data ?? {}).map(
    (field) => valueAt(field, "userErrors.0") ?? valueAt(field, "problems.0"),
  );
  return Boolean(errors?.length) || refusals.some(Boolean);
}
