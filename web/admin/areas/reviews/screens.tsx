import { StarOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/reviews",
    can: "MARKETING",
    load: () => import("./Reviews"),
    menu: { section: "customers", rank: 20, label: t("评价", "Reviews"), icon: <StarOutlined /> },
  },
] satisfies Screen[];
