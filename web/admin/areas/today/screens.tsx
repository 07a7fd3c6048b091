import { DashboardOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/today",
    can: ["ORDERS", "INVENTORY", "REFUNDS", "DELIVERY", "MARKETING", "FINANCE", "ADMIN"],
    load: () => import("./Today"),
    menu: { section: "day", rank: 10, label: t("今日", "Today"), icon: <DashboardOutlined /> },
  },
] satisfies Screen[];
