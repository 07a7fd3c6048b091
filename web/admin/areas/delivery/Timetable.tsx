import { CloseOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Card, Checkbox, Flex, Form, Input, Typography } from "antd";

import type { DeliveryScheduleInput, TimetableFragment, Weekday } from "../../generated/graphql";
import { change, FieldRow, FormButton, graphql, required, Rows, t, Whole } from "../../kit";
import { useStrandedNotice } from "./SlotActions";
import { weekdayOptions, weekdays } from "./weekdays";

graphql(`
  fragment Timetable on DeliverySchedule {
    daysAhead asSoonAsPossible version
    slots { weekday from to cutOffMinutes capacity }
  }
`);

const Save = graphql(`
  mutation TimetableSet($input: DeliveryScheduleInput!) {
    deliveryScheduleSet(input: $input) { strandedOrders userErrors { code message field } }
  }
`);

type Line = Omit<TimetableFragment["slots"][number], "weekday"> & { weekdays: Weekday[] };

/** One line for all the days that share their times and terms, earliest first. */
function linesOf({ slots }: TimetableFragment) {
  const lines = new Map<string, Line>();
  for (const { weekday, ...terms } of slots) {
    const key = JSON.stringify(terms);
    lines.set(key, { ...terms, weekdays: [...(lines.get(key)?.weekdays ?? []), weekday] });
  }
  return [...lines.values()].sort((a, b) => a.from.localeCompare(b.from));
}

function cutOff(minutes: number) {
  const count = String(Math.abs(minutes));
  if (minutes === 0) return t("开始时", "At its start");
  return minutes > 0
    ? t(`开始前 ${count} 分钟`, `${count} min before`)
    : t(`开始后 ${count} 分钟`, `${count} min after its start`);
}

export function Timetable({ schedule }: { schedule: TimetableFragment }) {
  const tell = useStrandedNotice();
  const lines = linesOf(schedule);
  const edit = (
    <FormButton<DeliveryScheduleInput>
      label={t("修改安排", "Edit timetable")}
      button={{ type: "primary" }}
      drawer
      width={640}
      initialValues={{ ...schedule, slots: lines }}
      version={schedule.version}
      onSubmit={(values, { version }) => change(Save, { input: { ...values, version } }).then(tell)}
    >
      <TimetableFields />
    </FormButton>
  );
  const days = String(schedule.daysAhead);
  return (
    <Card title={t("每周安排", "Every week")} extra={edit}>
      <Rows
        rows={lines}
        rowKey={(line) => JSON.stringify(line)}
        size="small"
        narrow
        empty={t("还没有每周安排", "There is no weekly timetable")}
        columns={[
          { title: t("时段", "Slot"), render: (_, line) => `${line.from}–${line.to}` },
          {
            title: t("星期", "Days"),
            render: (_, line) =>
              line.weekdays.length === 7
                ? t("每天", "Every day")
                : line.weekdays.map((day) => weekdays[day].label).join(" "),
          },
          { title: t("最多几单", "Orders"), dataIndex: "capacity" },
          { title: t("截单", "Cut-off"), render: (_, line) => cutOff(line.cutOffMinutes) },
        ]}
      />
      <Typography.Paragraph type="secondary" style={{ margin: "12px 0 0" }}>
        {t(`顾客可预订 ${days} 天内的时段。`, `Days on offer, counting today: ${days}. `)}
        {schedule.asSoonAsPossible &&
          t("没有时段时，按“尽快送达”接单。", "When no slot lies ahead, orders are taken for as soon as possible.")}
      </Typography.Paragraph>
    </Card>
  );
}

const clockRules = [
  ...required,
  { pattern: /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, message: t("如 09:30", "Such as 09:30.") },
];

function TimetableFields() {
  return (
    <>
      <Typography.Paragraph type="secondary">
        {t(
          "保存后立即生效。改动或删除时间，会撤销原来的时段；其中的订单不会自动改期。",
          "It takes effect at once. Changing or removing times withdraws their slots, and moves none of their orders.",
        )}
      </Typography.Paragraph>
      <Form.List name="slots">
        {(lines, { add, remove }) => (
          <Flex vertical gap={12} style={{ marginBottom: 24 }}>
            {lines.map(({ key, name }) => (
              <Card key={key} size="small" styles={{ body: { paddingBottom: 0 } }}>
                <Flex justify="space-between">
                  <Form.Item name={[name, "weekdays"]} rules={required} style={{ marginBottom: 8 }}>
                    <Checkbox.Group aria-label={t("星期", "Days")} options={weekdayOptions} />
                  </Form.Item>
                  <Button
                    type="text"
                    icon={<CloseOutlined />}
                    aria-label={t("移除", "Remove")}
                    onClick={() => {
                      remove(name);
                    }}
                  />
                </Flex>
                <FieldRow least={120}>
                  {Object.entries({ from: t("开始", "From"), to: t("结束", "To") }).map(([end, label]) => (
                    <Form.Item
                      key={end}
                      name={[name, end]}
                      label={label}
                      rules={clockRules}
                      normalize={(text: string) => text.normalize("NFKC")}
                    >
                      <Input placeholder="09:30" />
                    </Form.Item>
                  ))}
                  <Whole name={[name, "capacity"]} label={t("最多几单", "Orders at most")} />
                  <Whole
                    name={[name, "cutOffMinutes"]}
                    label={t("提前截单", "Cut-off before")}
                    suffix={t("分钟", "min")}
                  />
                </FieldRow>
              </Card>
            ))}
            <Button
              type="dashed"
              icon={<PlusOutlined aria-hidden />}
              onClick={() => {
                add({ weekdays: Object.keys(weekdays), cutOffMinutes: 60 });
              }}
            >
              {t("添加时段", "Add a slot")}
            </Button>
          </Flex>
        )}
      </Form.List>
      <Whole name="daysAhead" label={t("可预订几天（含今天）", "Days on offer, counting today")} />
      <Form.Item name="asSoonAsPossible" valuePropName="checked">
        <Checkbox>
          {t("没有时段时，按“尽快送达”接单", "When no slot lies ahead, take orders for as soon as possible")}
        </Checkbox>
      </Form.Item>
    </>
  );
}
