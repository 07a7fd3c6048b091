import { TagsOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/products",
    can: ["CATALOG", "INVENTORY"],
    load: () => import("./ProductList"),
    menu: { section: "goods", rank: 20, label: t("商品", "Products"), icon: <TagsOutlined /> },
  },
  { path: "/products/categories", can: "CATALOG", load: () => import("./Categories") },
] satisfies Screen[];
