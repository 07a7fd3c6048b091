import { IdcardOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/staff",
    can: "ADMIN",
    load: () => import("./Staff"),
    menu: { section: "admin", rank: 10, label: t("员工与角色", "Staff and roles"), icon: <IdcardOutlined /> },
  },
] satisfies Screen[];
