import { inShopZone } from "../../../common/time";
import { formatTime, Rows, t, yuan } from "../../kit";
import { fields, statuses } from "./words";

/** Each value in some JSON as text, under its dotted path. A list counts as one value. */
function flatten(value: unknown, path = ""): [string, string][] {
  if (value === null) return [];
  if (typeof value === "object" && !Array.isArray(value)) return Object.entries(value).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key));
  return [[path, inWords(value, path)]];
}

function inWords(value: unknown, path: string): string {
  if (typeof value === "number" && /fen$/i.test(path)) return yuan(value);
  if (typeof value === "boolean") return value ? t("是", "Yes") : t("否", "No");
  if (Array.isArray(value)) return value.map((item) => inWords(item, path)).join(", ") || "—";
  if (typeof value !== "string") return JSON.stringify(value);
  if (path.endsWith("On")) return value.slice(0, 10);
  const isInstant = /^\d{4}-\d\d-\d\dT/.test(value) && !isNaN(Date.parse(value));
  return isInstant ? formatTime(inShopZone(value)) : value;
}

/** One of an entry's states, without what only the program needs. */
export const read = (json: string | null) => new Map(flatten(JSON.parse(json ?? "null")).filter(([path]) => !/(^|\.)(id|version|termsVersion)$/.test(path)));

const nameOf = (path: string) => path.split(".").map((name) => fields[name] ?? name).join(" · ");

/** The values that differ between two states of a thing. */
export function Changes({ target, before, after }: { target: string; before: string | null; after: string | null }) {
  const [was, is] = [read(before), read(after)];
  const rows = [...new Set([...was.keys(), ...is.keys()])].filter((id) => was.get(id) !== is.get(id)).map((id) => ({ id }));
  const labels = statuses[target.split(":")[0] ?? ""];
  const show = (path: string, value = "—") => <span className="prose">{path === "status" ? (labels?.[value.toUpperCase()]?.label ?? value) : value}</span>;
  return (
    <Rows
      size="small"
      tableLayout="fixed"
      narrow
      style={{ margin: 0 }}
      rows={rows}
      empty={t("没有字段变化", "No value changed")}
      columns={[
        { title: t("字段", "Field"), width: "28%", render: (_, { id }) => nameOf(id) },
        { title: t("之前", "Before"), render: (_, { id }) => show(id, was.get(id)) },
        { title: t("之后", "After"), render: (_, { id }) => show(id, is.get(id)) },
      ]}
    />
  );
}
