import { CloseOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Card, Checkbox, Flex, Form, Input, Typography } from "antd";

import { FieldRow, IntegerField, required, t } from "../../kit";
import { weekdayOptions, weekdays } from "./weekdays";

const clockRules = [
  ...required,
  { pattern: /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, message: t("如 09:30", "Such as 09:30.") },
];

export function ScheduleFields() {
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
              <SlotFields key={key} name={name} onRemove={() => remove(name)} />
            ))}
            <Button
              type="dashed"
              icon={<PlusOutlined aria-hidden />}
              onClick={() => add({ weekdays: Object.keys(weekdays), cutOffMinutes: 60 })}
            >
              {t("添加时段", "Add a slot")}
            </Button>
          </Flex>
        )}
      </Form.List>
      <IntegerField name="daysAhead" label={t("可预订几天（含今天）", "Days on offer, counting today")} />
      <Form.Item name="asSoonAsPossible" valuePropName="checked">
        <Checkbox>
          {t("没有时段时，按“尽快送达”接单", "When no slot lies ahead, take orders for as soon as possible")}
        </Checkbox>
      </Form.Item>
    </>
  );
}

/** One line of the schedule. `name` is its index in the form's list. */
function SlotFields({ name, onRemove }: { name: number; onRemove: () => void }) {
  return (
    <Card size="small" styles={{ body: { paddingBottom: 0 } }}>
      <Flex justify="space-between">
        <Form.Item name={[name, "weekdays"]} rules={required} style={{ marginBottom: 8 }}>
          <Checkbox.Group aria-label={t("星期", "Days")} options={weekdayOptions} />
        </Form.Item>
        <Button type="text" icon={<CloseOutlined />} aria-label={t("移除", "Remove")} onClick={onRemove} />
      </Flex>
      <FieldRow minWidth={120}>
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
        <IntegerField name={[name, "capacity"]} label={t("最多几单", "Orders at most")} />
        <IntegerField
          name={[name, "cutOffMinutes"]}
          label={t("提前截单", "Cut-off before")}
          suffix={t("分钟", "min")}
        />
      </FieldRow>
    </Card>
  );
}
