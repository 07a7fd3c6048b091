import { DoubleLeftOutlined, DoubleRightOutlined, LeftOutlined, RightOutlined } from "@ant-design/icons";
import { Button, Calendar, Flex } from "antd";
import dayjs from "dayjs";
import { useState, type ReactNode } from "react";

import { t } from "../../common/language";
import { today } from "../../common/time";

/** A month's days to pick from. It opens at `day`, or else today, and turning its pages picks nothing. */
export function DayGrid({ day, onPick }: { day?: string | null; onPick: (day: string) => void }) {
  const [monthOffset, setMonthOffset] = useState(0);
  const shown = dayjs(day ?? today()).add(monthOffset, "month");
  const pageButton = (months: number, label: string, icon: ReactNode) => (
    <Button type="text" icon={icon} aria-label={label} onClick={() => setMonthOffset(monthOffset + months)} />
  );
  const header = (
    <Flex align="center">
      {pageButton(-12, t("上一年", "Previous year"), <DoubleLeftOutlined />)}
      {pageButton(-1, t("上个月", "Previous month"), <LeftOutlined />)}
      <b style={{ flex: 1, textAlign: "center" }}>{shown.format(t("YYYY年M月", "MMM YYYY"))}</b>
      {pageButton(1, t("下个月", "Next month"), <RightOutlined />)}
      {pageButton(12, t("下一年", "Next year"), <DoubleRightOutlined />)}
    </Flex>
  );
  return (
    <Calendar
      className={day && monthOffset === 0 ? undefined : "none-picked"}
      fullscreen={false}
      value={shown}
      headerRender={() => header}
      onSelect={(picked) => onPick(picked.format("YYYY-MM-DD"))}
    />
  );
}
