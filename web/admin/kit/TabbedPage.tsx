import { Tabs } from "antd";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import { Page } from "./Page";

interface Tab {
  key: string;
  label: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen of several parts, chosen by the parameter "tab". Leaving a part drops its filters. */
export function TabbedPage({ title, tabs }: { title: string; tabs: [Tab, ...Tab[]] }) {
  const [params, setParams] = useSearchParams();
  const open = tabs.find(({ key }) => key === params.get("tab")) ?? tabs[0];
  return (
    <Page title={title} actions={open.actions}>
      <Tabs
        items={tabs.map(({ key, label }) => ({ key, label }))}
        activeKey={open.key}
        tabBarStyle={{ margin: 0 }}
        onChange={(tab) => setParams({ tab }, { replace: true })}
      />
      {open.children}
    </Page>
  );
}
