import { InboxOutlined, ScanOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

const bench = () => import("./Bench");

export default [
  {
    path: "/bench",
    can: "ORDERS",
    load: bench,
    menu: { section: "day", rank: 30, label: t("打包台", "Packing bench"), icon: <InboxOutlined /> },
  },
  { path: "/bench/:orderNo", can: "ORDERS", load: bench },
  {
    path: "/pickup",
    can: "ORDERS",
    load: () => import("./Pickup"),
    menu: { section: "day", rank: 40, label: t("自提核销", "Pickup"), icon: <ScanOutlined /> },
  },
] satisfies Screen[];
