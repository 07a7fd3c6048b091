import { Button, PanelHeader } from "@graphiql/react";

import { forget, useMemory } from "./memory";
import { story } from "./story";
import { useActiveStep, useOpenStep } from "./tabs";

/** The side panel: every step, and how far the story has come. */
export function Contents() {
  const outcomes = useMemory((memory) => memory.outcomes);
  const active = useActiveStep();
  const open = useOpenStep();

  return (
    <section className="story-contents">
      <PanelHeader
        title="The story"
        subtitle="One order, from sign-in to refund. Run each tab in turn: tokens and ids carry over."
      />
      <ol>
        {story.map((step) => (
          <li key={step.name}>
            <button
              type="button"
              aria-current={step.name === active.name ? "step" : undefined}
              onClick={() => open(step)}
            >
              {step.title}
              {outcomes[step.name] === "done" && (
                <span role="img" aria-label="done">
                  ✓
                </span>
              )}
            </button>
          </li>
        ))}
      </ol>
      <footer>
        <Button type="button" onClick={forget}>
          Forget tokens and ids
        </Button>
      </footer>
    </section>
  );
}
