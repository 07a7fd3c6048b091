// What a rider does to a task. Each step is safe to repeat.

import { useMutation, useQueryClient } from "@tanstack/react-query";

import { mutate } from "../common/api";
import type { MutationData, Operation } from "../common/http";
import { graphql } from "./generated";
import { removeTask } from "./myTasks";
import { announce } from "./Notice";
import { tasksKey } from "./tasks";

export const Take = graphql(`
  mutation Take($id: ID!) {
    deliveryTaskClaim(id: $id) { userErrors { code message field } }
  }
`);

export const GiveBack = graphql(`
  mutation GiveBack($id: ID!, $note: String) {
    deliveryTaskGiveBack(id: $id, reason: $note) { userErrors { code message field } }
  }
`);

export const PickUp = graphql(`
  mutation PickUp($id: ID!) {
    deliveryTaskPickUp(id: $id) { userErrors { code message field } }
  }
`);

export const Deliver = graphql(`
  mutation Deliver($id: ID!, $code: String, $imageIds: [ID!]!) {
    deliveryTaskDeliver(id: $id, code: $code, imageIds: $imageIds) { userErrors { code message field } }
  }
`);

export const NobodyHome = graphql(`
  mutation NobodyHome($id: ID!, $note: String) {
    deliveryTaskNobodyHome(id: $id, note: $note) { userErrors { code message field } }
  }
`);

export const TryAgain = graphql(`
  mutation TryAgain($id: ID!) {
    deliveryTaskTryAgain(id: $id) { userErrors { code message field } }
  }
`);

export const RevealPhone = graphql(`
  mutation RevealPhone($id: ID!) {
    deliveryTaskRevealPhone(id: $id) { contact phone userErrors { code message field } }
  }
`);

/** After these steps the task is no longer the rider's, and that needs no warning. */
const lastSteps = new Set<unknown>([Deliver, GiveBack]);

/** A step takes at least this long, so that the second half of a double tap finds the same button, disabled. */
const doubleTapMs = 700;

/**
 * A step stays pending until the lists have been read again. They are read after a refusal too: it means that they were
 * out of date.
 */
export function useStep<Variables extends { id: string }>(
  operation: Operation<MutationData, Variables>,
  done: string,
  onError?: (error: Error) => void,
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn(variables: Variables) {
      const steady = new Promise((resolve) => setTimeout(resolve, doubleTapMs));
      return mutate(operation, variables).finally(() => steady);
    },
    onSuccess(_, { id }) {
      if (lastSteps.has(operation)) removeTask(id);
      announce(done);
    },
    onError,
    onSettled: () => client.invalidateQueries({ queryKey: tasksKey }),
  });
}
