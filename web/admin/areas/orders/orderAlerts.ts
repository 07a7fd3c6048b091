import { create } from "zustand";
import { persist } from "zustand/middleware";

/** How this device announces new orders: the one at the bench has the printer, and the office may want quiet. */
interface OrderAlerts {
  ring: boolean;
  /** When printing was turned on, in milliseconds on the shop's clock. Null while it is off. */
  printFrom: number | null;
}

export const useOrderAlerts = create(
  persist<OrderAlerts>(() => ({ ring: true, printFrom: null }), { name: "larder.admin.announcing" }),
);
