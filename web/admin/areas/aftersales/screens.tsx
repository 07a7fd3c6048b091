import { CustomerServiceOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/after-sales",
    can: "REFUNDS",
    load: () => import("./AfterSaleList"),
    menu: { section: "day", rank: 50, label: t("售后", "After-sales"), icon: <CustomerServiceOutlined /> },
  },
  { path: "/after-sales/:id", can: "REFUNDS", load: () => import("./AfterSaleDetail") },
] satisfies Screen[];
