import type { ThemeConfig } from "antd";

import { colours } from "../kit/colours";

export const theme: ThemeConfig = {
  token: {
    colorPrimary: colours.brand,
    colorLink: colours.brand,
    colorBgLayout: "#f6f4f1",
    colorBorderSecondary: "#ece8e3",
    colorTextDescription: colours.quiet,
    colorWarningText: "#9a5b00",
    colorError: "#d92d20",
    borderRadius: 8,
    controlHeight: 36,
    motion: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  },
  components: {
    Button: { primaryShadow: "none", dangerShadow: "none" },
    Menu: {
      itemHeight: 34,
      itemMarginBlock: 2,
      activeBarBorderWidth: 0,
      groupTitleFontSize: 12,
      itemSelectedBg: colours.tint,
    },
    Select: { optionSelectedBg: colours.tint },
    Table: { headerBg: "#faf9f7" },
    // The words of green and orange tags are a shade darker, for a contrast of 4.5:1.
    Tag: { green7: "#237804", orange7: "#ad4e00" },
  },
};
