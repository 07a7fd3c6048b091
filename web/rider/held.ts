// The rider's own tasks, and what has happened to them that the rider has yet to acknowledge.
// The API lists only how things stand, so changes are found by comparing. The phone keeps this across reloads.

import { create } from "zustand";
import { persist } from "zustand/middleware";

import type { TaskFragment as Task } from "./generated/graphql";

export interface HeldTask extends Task {
  /** Why it is no longer the rider's. Its other fields are then as they were last seen. */
  lost?: "cancelled" | "reassigned";
  newAddress?: boolean;
  newWindow?: boolean;
}

export const useHeld = create(persist<{ tasks: HeldTask[] }>(() => ({ tasks: [] }), { name: "larder.rider.held" }));

const held = () => useHeld.getState().tasks;
const isIn = (tasks: { id: string }[], { id }: Task) => tasks.some((task) => task.id === id);
const placeOf = ({ addressSummary, location }: Task) => JSON.stringify([addressSummary, location]);
const windowOf = ({ window }: Task) => JSON.stringify(window);

export const hasNews = (task: HeldTask) => Boolean(task.lost ?? task.newAddress ?? task.newWindow);

/** Whether a task has left the rider's list since it was last read. */
export const anyVanished = (current: Task[]) => held().some((task) => !task.lost && !isIn(current, task));

/** Takes in the rider's list as it is now. `ended` says what became of tasks that have left it. */
export function updateHeld(current: Task[], ended: Record<"cancelled" | "delivered", { id: string }[]>) {
  // A task that moves on while the lists are read can be in two of them.
  const once = new Map(current.map((task) => [task.id, task]));
  const kept = [...once.values()].map((task): HeldTask => {
    const before = held().find(({ id }) => id === task.id);
    if (!before) return task;
    return {
      ...task,
      newAddress: placeOf(before) === placeOf(task) ? before.newAddress : true,
      newWindow: windowOf(before) === windowOf(task) ? before.newWindow : true,
    };
  });
  const whyLost = (task: Task) => (isIn(ended.cancelled, task) ? "cancelled" : "reassigned");
  const lost = held()
    .filter((task) => !isIn(current, task) && !isIn(ended.delivered, task))
    .map((task): HeldTask => ({ ...task, lost: task.lost ?? whyLost(task) }));
  useHeld.setState({ tasks: [...kept, ...lost] });
}

export function release(id: string) {
  useHeld.setState({ tasks: held().filter((task) => task.id !== id) });
}

export function releaseAll() {
  useHeld.setState({ tasks: [] });
}

export function acknowledge({ id, lost }: HeldTask) {
  if (lost) {
    release(id);
    return;
  }
  const seen = (task: HeldTask) => ({ ...task, newAddress: undefined, newWindow: undefined });
  useHeld.setState({ tasks: held().map((task) => (task.id === id ? seen(task) : task)) });
}
