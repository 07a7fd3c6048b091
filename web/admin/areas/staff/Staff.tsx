import { t, TabbedPage } from "../../kit";
import { Accounts, NewAccount } from "./Accounts";
import { NewRole, Roles } from "./Roles";

export default function Staff() {
  return (
    <TabbedPage
      title={t("员工与角色", "Staff and roles")}
      tabs={[
        { key: "staff", label: t("员工", "Staff"), actions: <NewAccount />, children: <Accounts /> },
        {
          key: "riders",
          label: t("骑手", "Riders"),
          actions: <NewAccount rider />,
          children: <Accounts key="riders" riders />,
        },
        { key: "roles", label: t("角色", "Roles"), actions: <NewRole />, children: <Roles /> },
      ]}
    />
  );
}
