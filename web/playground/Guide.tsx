import { useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import { useEffect, useState } from "react";

import { useMemory } from "./memory";
import { type Step, story } from "./story";
import { useActiveStep, useFilledVariables, useOpenStep, useReadableTab } from "./tabs";

const simulator = "/demo/wechat/";

/** The line under the answer that says what to do next. Only the story's tabs have one. */
export function Guide() {
  const step = useActiveStep();
  const { values, outcomes } = useMemory();
  useFilledVariables(step);
  useReadableTab();

  const index = story.findIndex(({ name }) => name === step.name);
  if (!step.annotated || index < 0) return null;

  const outcome = outcomes[step.name];
  const next = story[index + 1];
  const missing = step.variables.concat(step.token ?? []).filter((name) => values[name] === undefined);
  const source = story.find(({ remember }) => missing.some((name) => remember.has(name)));

  let advice = <Run label="Run this tab" />;
  if (source && outcome !== "done") {
    advice = <GoTo label="First" step={source} />;
  } else if (outcome === "failed") {
    advice = <span>That did not go through: the answer says why.</span>;
  } else if (outcome === "waiting") {
    advice = <Run label="Not there yet. Run it again" />;
  } else if (outcome === "done") {
    advice = next ? (
      <GoTo label="Next" step={next} />
    ) : (
      <span>That is the whole story. The schema's docs show the rest.</span>
    );
  }

  // The payment is confirmed between the step that starts it and the one that sees it.
  const unconfirmed = step.confirm ? outcome === "done" : story[index - 1]?.confirm && outcome === "waiting";
  return (
    <div className="story-guide" role="status">
      {unconfirmed && <SimulatorLink />}
      {advice}
    </div>
  );
}

/** GraphiQL's own ▶ is across the page, and moves with the length of the operation's name. */
function Run({ label }: { label: string }) {
  const actions = useGraphiQLActions();
  // The editors load after the page, and until then running does nothing.
  const ready = useGraphiQL(({ queryEditor, responseEditor }) => Boolean(queryEditor && responseEditor));
  return (
    <button type="button" disabled={!ready} onClick={() => actions.run()}>
      {label} ▶
    </button>
  );
}

function GoTo({ label, step }: { label: string; step: Step }) {
  const open = useOpenStep();
  return (
    <button type="button" onClick={() => open(step)}>
      {label}: {step.title} →
    </button>
  );
}

/** Shows nothing on a real shop, which has no simulator. */
function SimulatorLink() {
  const [exists, setExists] = useState(false);
  useEffect(() => {
    fetch(simulator, { method: "HEAD" }).then(
      ({ ok }) => {
        setExists(ok);
      },
      () => {
        setExists(false);
      },
    );
  }, []);

  return (
    exists && (
      <a href={simulator} target="_blank" rel="noreferrer">
        Pay in the WeChat simulator ↗
      </a>
    )
  );
}
