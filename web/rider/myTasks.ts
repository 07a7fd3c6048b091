// The rider's own tasks, and what has happened to them that the rider has yet to acknowledge.
// The API lists only how things stand, so changes are found by comparing. The phone keeps this across reloads.

import { create } from "zustand";
import { persist } from "zustand/middleware";

import type { TaskFragment as Task } from "./generated/graphql";

export interface MyTask extends Task {
  /** Why it is no longer the rider's. Its other fields are then as they were last seen. */
  lost?: "cancelled" | "reassigned";
  newAddress?: boolean;
  newWindow?: boolean;
}

export const useMyTasksStore = create(
  persist<{ tasks: MyTask[] }>(() => ({ tasks: [] }), { name: "larder.rider.held" }),
);

const myTasks = () => useMyTasksStore.getState().tasks;
const isIn = (tasks: { id: string }[], { id }: Task) => tasks.some((task) => task.id === id);
const placeOf = ({ addressSummary, location }: Task) => JSON.stringify([addressSummary, location]);
const windowOf = ({ window }: Task) => JSON.stringify(window);

export const hasUnseenChange = (task: MyTask) => Boolean(task.lost ?? task.newAddress ?? task.newWindow);

/** Whether a task has left the rider's list since it was last read. */
export const anyVanished = (current: Task[]) => myTasks().some((task) => !task.lost && !isIn(current, task));

/** Takes in the rider's list as it is now. `ended` says what became of tasks that have left it. */
export function updateMyTasks(current: Task[], ended: Record<"cancelled" | "delivered", { id: string }[]>) {
  // A task that moves on while the lists are read can be in two of them.
  const byId = new Map(current.map((task) => [task.id, task]));
  const stillMine = [...byId.values()].map((task): MyTask => {
    const before = myTasks().find(({ id }) => id === task.id);
    if (!before) return task;
    return {
      ...task,
      newAddress: placeOf(before) === placeOf(task) ? before.newAddress : true,
      newWindow: windowOf(before) === windowOf(task) ? before.newWindow : true,
    };
  });
  const whyLost = (task: Task) => (isIn(ended.cancelled, task) ? "cancelled" : "reassigned");
  const lost = myTasks()
    .filter((task) => !isIn(current, task) && !isIn(ended.delivered, task))
    .map((task): MyTask => ({ ...task, lost: task.lost ?? whyLost(task) }));
  useMyTasksStore.setState({ tasks: [...stillMine, ...lost] });
}

export function removeTask(id: string) {
  useMyTasksStore.setState({ tasks: myTasks().filter((task) => task.id !== id) });
}

export function removeAllTasks() {
  useMyTasksStore.setState({ tasks: [] });
}

export function acknowledge({ id, lost }: MyTask) {
  if (lost) {
    removeTask(id);
    return;
  }
  const seen = (task: MyTask) => ({ ...task, newAddress: undefined, newWindow: undefined });
  useMyTasksStore.setState({ tasks: myTasks().map((task) => (task.id === id ? seen(task) : task)) });
}
