import { ProfileOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/orders",
    can: "ORDERS",
    load: () => import("./OrderList"),
    menu: { section: "day", rank: 20, label: t("订单", "Orders"), icon: <ProfileOutlined /> },
  },
  { path: "/orders/:orderNo", can: "ORDERS", load: () => import("./OrderDetail") },
] satisfies Screen[];
