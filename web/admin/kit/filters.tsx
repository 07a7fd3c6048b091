// Filters, each bound to a parameter of the URL. A screen reads them with useFilters.

import { Checkbox, DatePicker, Flex, Input, Select, Tabs } from "antd";
import dayjs from "dayjs";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import { t } from "../../common/language";
import { addDays, today } from "../../common/time";
import { optionsOf, type Labels } from "./labels";
import { ProductPicker } from "./ProductPicker";

export function useFilters() {
  const [params, setParams] = useSearchParams();
  const text = (name: string) => params.get(name) ?? undefined;
  return {
    text,
    flag: (name: string) => params.has(name),
    /** Undefined unless the parameter is one of the labels' keys. */
    choice: <Value extends string>(name: string, labels: Labels<Value>) =>
      optionsOf(labels).find(({ value }) => value === text(name))?.value,
    /** Sets some parameters, and removes those that are given as empty. */
    set(changes: Record<string, string | null | undefined>) {
      const entries = Object.entries({ ...Object.fromEntries(params), ...changes });
      setParams(
        entries.filter((entry): entry is [string, string] => !!entry[1]),
        { replace: true, preventScrollReset: true },
      );
    },
  };
}

export function Filters({ children }: { children: ReactNode }) {
  return (
    <Flex role="search" className="filters" wrap gap={8} align="center">
      {children}
    </Flex>
  );
}

interface Props {
  name: string;
  label: string;
}

/** Takes effect on Enter. */
export function TextFilter({ name, label, width = 260 }: Props & { width?: number }) {
  const filters = useFilters();
  const value = filters.text(name);
  return (
    <Input.Search
      key={value}
      defaultValue={value}
      aria-label={label}
      placeholder={label}
      allowClear
      style={{ width }}
      onSearch={(text) => filters.set({ [name]: text.trim() })}
    />
  );
}

export function SelectFilter({ name, label, options }: Props & { options: { value: string; label: string }[] }) {
  const filters = useFilters();
  return (
    <Select
      value={filters.text(name)}
      options={options}
      aria-label={label}
      placeholder={label}
      allowClear
      showSearch={options.length > 10 && { optionFilterProp: "label" }}
      popupMatchSelectWidth={false}
      style={{ minWidth: 140 }}
      onChange={(value) => filters.set({ [name]: value })}
    />
  );
}

export function FlagFilter({ name, label }: Props) {
  const filters = useFilters();
  return (
    <Checkbox
      checked={filters.flag(name)}
      onChange={({ target }) => filters.set({ [name]: target.checked ? "1" : null })}
    >
      {label}
    </Checkbox>
  );
}

export function ProductFilter({ name = "product" }: { name?: string }) {
  const filters = useFilters();
  return (
    <ProductPicker
      value={filters.text(name)}
      aria-label={t("商品", "Product")}
      placeholder={t("商品", "Product")}
      allowClear
      style={{ width: 200 }}
      onChange={(id) => filters.set({ [name]: id })}
    />
  );
}

/** The parameters "from" and "to". `fallback` is what the screen shows without them. */
export function DaysFilter({ fallback }: { fallback?: [string, string] }) {
  const filters = useFilters();
  const day = (text?: string) => (text ? dayjs(text) : null);
  const last = (days: number): [dayjs.Dayjs, dayjs.Dayjs] => [dayjs(addDays(today(), 1 - days)), dayjs(today())];
  return (
    <DatePicker.RangePicker
      value={[day(filters.text("from") ?? fallback?.[0]), day(filters.text("to") ?? fallback?.[1])]}
      allowEmpty
      format={["YYYY-MM-DD", "YYYY-M-D", "YYYY/MM/DD", "YYYY/M/D", "YYYY.M.D", "YYYYMMDD"]}
      classNames={{ popup: { root: "days-popup" } }}
      presets={[
        { label: t("今天", "Today"), value: last(1) },
        { label: t("近 7 天", "Last 7 days"), value: last(7) },
        { label: t("近 30 天", "Last 30 days"), value: last(30) },
      ]}
      onChange={(_, [from, to]) => filters.set({ from, to })}
    />
  );
}

/** A tab for each label, after one named `all` that stands for no choice. */
export function TabsFilter<Value extends string>({
  name,
  labels,
  all = t("全部", "All"),
}: {
  name: string;
  labels: Labels<Value>;
  all?: string;
}) {
  const filters = useFilters();
  const items = [{ value: "*", label: all }, ...optionsOf(labels)].map(({ value, label }) => ({ key: value, label }));
  return (
    <Tabs
      items={items}
      activeKey={filters.choice(name, labels) ?? "*"}
      tabBarStyle={{ margin: 0 }}
      onChange={(key) => filters.set({ [name]: key === "*" ? null : key })}
    />
  );
}
