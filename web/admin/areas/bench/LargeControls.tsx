import { App, ConfigProvider } from "antd";
import type { ReactNode } from "react";

import "./bench.css";

const theme = { token: { controlHeight: 56, fontSize: 18, borderRadius: 10 } };

/** Controls and dialogs that a wet hand or a glove can hit. */
export function LargeControls({ children }: { children: ReactNode }) {
  return (
    <ConfigProvider theme={theme}>
      <App>{children}</App>
    </ConfigProvider>
  );
}
