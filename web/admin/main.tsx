import { QueryClientProvider } from "@tanstack/react-query";
import { App, ConfigProvider } from "antd";
import enGB from "antd/locale/en_GB";
import zhCN from "antd/locale/zh_CN";
import dayjs from "dayjs";
import "dayjs/locale/zh-cn";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router";

import { language, t } from "../common/language";
import { cache } from "./kit/data";
import { guardGestures } from "./kit/gestures";
import { routes } from "./shell/routes";
import { theme } from "./shell/theme";
import "./style.css";

dayjs.locale(t("zh-cn", "en"));
guardGestures();

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <ConfigProvider locale={language === "zh" ? zhCN : enGB} theme={theme} button={{ autoInsertSpace: false }}>
      <App>
        <QueryClientProvider client={cache}>
          <RouterProvider router={createBrowserRouter(routes, { basename: import.meta.env.BASE_URL })} />
        </QueryClientProvider>
      </App>
    </ConfigProvider>,
  );
}
