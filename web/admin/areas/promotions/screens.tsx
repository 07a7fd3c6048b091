import { TagsOutlined, ThunderboltOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/coupons",
    can: "MARKETING",
    load: () => import("./Coupons"),
    menu: { section: "customers", rank: 30, label: t("优惠券", "Coupons"), icon: <TagsOutlined /> },
  },
  {
    path: "/flash-sales",
    can: "MARKETING",
    load: () => import("./FlashSales"),
    menu: { section: "customers", rank: 40, label: t("秒杀", "Flash sales"), icon: <ThunderboltOutlined /> },
  },
] satisfies Screen[];
