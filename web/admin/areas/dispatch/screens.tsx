import { SendOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/dispatch",
    can: "DELIVERY",
    load: () => import("./Dispatch"),
    menu: { section: "delivery", rank: 1, label: t("调度", "Dispatch"), icon: <SendOutlined /> },
  },
] satisfies Screen[];
