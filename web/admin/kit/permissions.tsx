import { createContext, use, type ReactNode } from "react";

import type { Permission } from "../generated/graphql";

export const Permissions = createContext<readonly Permission[]>([]);

/** Returns a function that says whether the person has a permission, or any of several. Given none, it says yes. */
export function useCan() {
  const granted = use(Permissions);
  return (needed?: Permission | Permission[]) =>
    !needed || [needed].flat().some((permission) => granted.includes(permission));
}

export function Can({
  permission,
  otherwise,
  children,
}: {
  permission?: Permission | Permission[];
  otherwise?: ReactNode;
  children: ReactNode;
}) {
  return useCan()(permission) ? children : otherwise;
}
