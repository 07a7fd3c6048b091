import { GiftOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/rewards",
    can: "MARKETING",
    load: () => import("./PointsMall"),
    menu: { section: "customers", rank: 50, label: t("积分商城", "Points mall"), icon: <GiftOutlined /> },
  },
] satisfies Screen[];
