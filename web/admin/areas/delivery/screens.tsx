import { CalendarOutlined, EnvironmentOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/slots",
    can: "DELIVERY",
    load: () => import("./Slots"),
    menu: { section: "delivery", rank: 20, label: t("配送时段", "Slots"), icon: <CalendarOutlined /> },
  },
  {
    path: "/zones",
    can: "DELIVERY",
    load: () => import("./Zones"),
    menu: { section: "delivery", rank: 30, label: t("配送范围", "Zones"), icon: <EnvironmentOutlined /> },
  },
] satisfies Screen[];
