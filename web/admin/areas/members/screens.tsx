import { CrownOutlined, HourglassOutlined, TeamOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/customers",
    can: "CUSTOMERS",
    load: () => import("./CustomerList"),
    menu: { section: "customers", rank: 10, label: t("会员", "Members"), icon: <TeamOutlined /> },
  },
  { path: "/customers/:id", can: "CUSTOMERS", load: () => import("./CustomerDetail") },
  {
    path: "/levels",
    can: "MARKETING",
    load: () => import("./Membership"),
    menu: { section: "customers", rank: 60, label: t("等级与会员价", "Levels and prices"), icon: <CrownOutlined /> },
  },
  {
    path: "/order-rules",
    can: "CUSTOMERS",
    load: () => import("./OrderRules"),
    menu: { section: "customers", rank: 70, label: t("下单规则", "Order rules"), icon: <HourglassOutlined /> },
  },
] satisfies Screen[];
