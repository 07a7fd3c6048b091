import { CalendarOutlined } from "@ant-design/icons";
import { Button, Flex, Input, Popover } from "antd";
import { useState, type CSSProperties, type KeyboardEvent, type ReactNode } from "react";

import { t } from "../../common/language";
import { clockOf, dayOf, formatDay, formatTime, instantAt } from "../../common/time";
import { DayGrid } from "./DayGrid";
import { parseDay, parseWallClock } from "./parse";
import { ParsedInput, type ValueProps } from "./ParsedInput";

/** An instant from the API, on the shop's clock. */
export function Time({ at }: { at: string | null }) {
  if (!at) return "—";
  return (
    <time className="nowrap" dateTime={at} title={formatTime(at)}>
      {formatDay(dayOf(at))} {clockOf(at)}
    </time>
  );
}

const dayStart = "00:00";
const dayEnd = "23:59";
const icon = <CalendarOutlined aria-hidden />;

interface TimeProps extends ValueProps<string> {
  /** For an expiry or an end: a day that is typed or picked without a time means 23:59, not 00:00. */
  endOfDay?: boolean;
}

/** Holds a DateTime, and shows it on the shop's clock. */
export function TimeInput({ endOfDay, style, ...input }: TimeProps) {
  function parse(text: string) {
    const wallClock = parseWallClock(text, endOfDay ? dayEnd : dayStart);
    return wallClock && instantAt(wallClock);
  }
  const explain = () =>
    t("请写成 2026-01-05 或 2026-01-05 18:00", "Write a date like 2026-01-05, or 2026-01-05 18:00.");
  return (
    <WithPicker style={style} picker={(close) => <TimePanel {...input} endOfDay={endOfDay} close={close} />}>
      <ParsedInput suffix={icon} {...input} parse={parse} format={formatTime} explain={explain} />
    </WithPicker>
  );
}

/** Holds a Date, such as 2026-03-10. */
export function DayInput({ style, ...input }: ValueProps<string>) {
  const explain = () => t("请写成 2026-01-05 的形式", "Write a date like 2026-01-05.");
  function picker(close: () => void) {
    const pick = (day: string | null) => {
      input.onChange?.(day);
      close();
    };
    return <Panel day={input.value} onPick={pick} />;
  }
  return (
    <WithPicker style={style} picker={picker}>
      <ParsedInput suffix={icon} {...input} parse={parseDay} format={String} explain={explain} />
    </WithPicker>
  );
}

function TimePanel({ value, onChange, endOfDay, close }: TimeProps & { close: () => void }) {
  const [pickedClock, setPickedClock] = useState<string>();
  const day = value ? dayOf(value) : null;
  const keptClock = value ? clockOf(value) : dayStart;
  const clock = pickedClock ?? (endOfDay ? dayEnd : keptClock);

  function pickDay(picked: string | null) {
    onChange?.(picked && instantAt(`${picked} ${clock}`));
    close();
  }
  function pickClock(picked: string) {
    if (!picked) return;
    setPickedClock(picked);
    if (day) onChange?.(instantAt(`${day} ${picked}`));
  }
  return (
    <Panel day={day} onPick={pickDay}>
      <Input
        type="time"
        aria-label={t("时刻", "Time of day")}
        value={clock}
        onChange={({ target }) => pickClock(target.value)}
      />
    </Panel>
  );
}

function Panel({
  day,
  onPick,
  children,
}: {
  day?: string | null;
  onPick: (day: string | null) => void;
  children?: ReactNode;
}) {
  return (
    <div style={{ width: 280 }}>
      <DayGrid key={day} day={day} onPick={onPick} />
      <Flex gap={8} justify="end">
        {children}
        <Button disabled={!day} onClick={() => onPick(null)}>
          {t("清空", "Clear")}
        </Button>
      </Flex>
    </div>
  );
}

interface WithPickerProps {
  picker: (close: () => void) => ReactNode;
  style?: CSSProperties;
  children: ReactNode;
}

/** Opens a picker at a click or a tap on a field. Whoever comes by keyboard types. */
function WithPicker({ picker, style, children }: WithPickerProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  function closeOnLeaving({ key }: KeyboardEvent) {
    if (key === "Tab" || key === "Enter") close();
  }
  return (
    <Popover
      trigger="click"
      placement="bottom"
      arrow={false}
      destroyOnHidden
      open={open}
      onOpenChange={setOpen}
      content={picker(close)}
    >
      <div style={style} onKeyDown={closeOnLeaving}>
        {children}
      </div>
    </Popover>
  );
}
