import type { Permission } from "../../generated/graphql";
import { useCan } from "../../kit";

/**
 * Returns a function that says whether the person has every permission of a role, and so may give or change it. A
 * rider's role is null.
 */
export function useCanManageRole() {
  const can = useCan();
  return (role: { permissions: Permission[] } | null) =>
    role ? role.permissions.every((permission) => can(permission)) : can("DELIVERY");
}
