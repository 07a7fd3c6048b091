import { SearchOutlined } from "@ant-design/icons";

import { t } from "../../../common/language";
import type { Screen } from "../../kit/screen";

export default [
  {
    path: "/synonyms",
    can: "CATALOG",
    load: () => import("./Search"),
    menu: { section: "goods", rank: 90, label: t("搜索与同义词", "Search and synonyms"), icon: <SearchOutlined /> },
  },
] satisfies Screen[];
