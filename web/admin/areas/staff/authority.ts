import type { Permission } from "../../generated/graphql";
import { useCan } from "../../kit";

/** The function says whether the person holds all that a role does, and so may give or change it. No role stands for a rider. */
export function useHoldsAllOf() {
  const can = useCan();
  return (role: { permissions: Permission[] } | null) =>
    role ? role.permissions.every((permission) => can(permission)) : can("DELIVERY");
}
