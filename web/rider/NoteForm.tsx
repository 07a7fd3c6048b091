import { useState } from "react";

import type { MutationData, Operation } from "../common/http";
import { Problem } from "./Problem";
import { useStep } from "./steps";

interface Props {
  id: string;
  operation: Operation<MutationData, { id: string; note?: string | null }>;
  prompt: string;
  confirm: string;
  done: string;
}

/** Confirms a step that takes a few words. */
export function NoteForm({ id, operation, prompt, confirm, done }: Props) {
  const [note, setNote] = useState("");
  const step = useStep(operation, done);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        step.mutate({ id, note: note.trim() || null });
      }}
    >
      <label>
        {prompt}
        <input maxLength={500} value={note} onChange={(event) => setNote(event.target.value)} />
      </label>
      <Problem error={step.error} />
      <button className="primary" disabled={step.isPending}>
        {confirm}
      </button>
    </form>
  );
}
