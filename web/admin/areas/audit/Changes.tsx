import { Rows, t } from "../../kit";
import { read, type Entry } from "./entry";
import { fields } from "./fields";

/** The values that differ between the two states of an entry. A member price also says whose it is. */
export function Changes({ entry }: { entry: Entry }) {
  const was = read(entry, entry.before);
  const is = read(entry, entry.after);
  const labels = [...new Set([...was.keys(), ...is.keys()])];
  const rows = labels
    .filter((label) => was.get(label) !== is.get(label) || label === fields.levelId)
    .map((label) => ({ label }));
  const show = (words = "—") => <span className="prose">{words}</span>;
  return (
    <Rows
      size="small"
      tableLayout="fixed"
      narrow
      style={{ margin: 0 }}
      rows={rows}
      rowKey="label"
      empty={t("没有字段变化", "No value changed")}
      columns={[
        { title: t("字段", "Field"), width: "36%", dataIndex: "label" },
        { title: t("之前", "Before"), render: (_, { label }) => show(was.get(label)) },
        { title: t("之后", "After"), render: (_, { label }) => show(is.get(label)) },
      ]}
    />
  );
}
