import { useEffect } from "react";

import { subscribe } from "../../common/subscribe";
import { graphql } from "../generated";
import { cache } from "./data";
import { useCan } from "./permissions";

export const OrdersChanged = graphql(`
  subscription OrdersChanged {
    ordersChanged
  }
`);

/** Has the screen read again whenever an order changes, for those who may see orders. */
export function useLiveOrders() {
  const allowed = useCan()("ORDERS");
  useEffect(() => {
    if (!allowed) return;
    return subscribe(
      OrdersChanged,
      {},
      () => void cache.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "account" }),
    );
  }, [allowed]);
}
