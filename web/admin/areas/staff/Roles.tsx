import { Checkbox, Flex, Form, Tag, Typography } from "antd";

import type { Permission, StaffRoleInput, StaffRolesQuery } from "../../generated/graphql";
import { ActionButton, actionsColumn, change, EditButton, FormButton, graphql, Loaded, optionsOf, Rows, t, TableCard, TextField, useApi, useCan } from "../../kit";
import { useHoldsAllOf } from "./authority";

export const AllRoles = graphql(`
  query StaffRoles {
    staffRoles { id name permissions builtIn version }
  }
`);

const Create = graphql(`
  mutation StaffRoleCreate($input: StaffRoleInput!, $idempotencyKey: String!) {
    staffRoleCreate(input: $input, idempotencyKey: $idempotencyKey) { userErrors { code message field } }
  }
`);

const Update = graphql(`
  mutation StaffRoleUpdate($id: ID!, $input: StaffRoleInput!, $version: Int!) {
    staffRoleUpdate(id: $id, input: $input, version: $version) { userErrors { code message field } }
  }
`);

const Delete = graphql(`
  mutation StaffRoleDelete($id: ID!) {
    staffRoleDelete(id: $id) { userErrors { code message field } }
  }
`);

type Role = StaffRolesQuery["staffRoles"][number];

const permissions: Record<Permission, { label: string; allows: string }> = {
  ORDERS: { label: t("订单", "Orders"), allows: t("查看、打包、交付订单", "See, pack and hand over orders") },
  REFUNDS: { label: t("退款", "Refunds"), allows: t("取消订单、处理售后、退款", "Cancel orders, decide after-sales, give money back") },
  CATALOG: { label: t("商品", "Catalog"), allows: t("编辑分类、商品和同义词", "Edit categories, products and synonyms") },
  INVENTORY: { label: t("库存", "Stock"), allows: t("入库、盘点、召回", "Receive, count and recall batches") },
  DELIVERY: { label: t("配送", "Delivery"), allows: t("调度骑手，管理区域和时段", "Dispatch riders, manage zones and slots") },
  MARKETING: { label: t("营销", "Marketing"), allows: t("优惠券、秒杀、礼品、等级和评价", "Coupons, flash sales, rewards, levels and reviews") },
  CUSTOMERS: { label: t("顾客", "Customers"), allows: t("查看完整手机号、调整积分、停用顾客", "See whole phone numbers, adjust points, suspend") },
  FINANCE: { label: t("财务", "Finance"), allows: t("日结与对账", "See the books, and reconcile them") },
  ADMIN: { label: t("管理", "Administration"), allows: t("员工与角色、操作日志、搁置的任务", "Staff and roles, the audit log, parked events") },
};

function Fields() {
  const can = useCan();
  return (
    <>
      <TextField name="name" label={t("名称", "Name")} autoFocus />
      <Form.Item name="permissions" label={t("权限", "Permissions")}>
        <Checkbox.Group
          style={{ flexDirection: "column", gap: 8 }}
          options={optionsOf(permissions).map(({ value, label }) => ({ value, disabled: !can(value), label: <><b>{label}</b> <Typography.Text type="secondary">{permissions[value].allows}</Typography.Text></> }))}
        />
      </Form.Item>
    </>
  );
}

export function NewRole() {
  return (
    <FormButton<StaffRoleInput>
      label={t("新建角色", "New role")}
      button={{ type: "primary" }}
      width={540}
      initialValues={{ permissions: [] }}
      onSubmit={(input, { idempotencyKey }) => change(Create, { input, idempotencyKey })}
    >
      <Fields />
    </FormButton>
  );
}

export function Roles() {
  const holdsAllOf = useHoldsAllOf();
  return (
    <Loaded query={useApi(AllRoles, {})}>
      {({ staffRoles }) => (
        <TableCard>
          <Rows<Role>
            rows={staffRoles}
            narrow
            columns={[
              { title: t("角色", "Role"), dataIndex: "name", width: "22%" },
              { title: t("权限", "Permissions"), render: (_, role) => <Flex wrap gap={4}>{role.permissions.map((held) => <Tag key={held}>{permissions[held].label}</Tag>)}</Flex> },
              { ...actionsColumn, render: (_, role) => (role.builtIn ? <Typography.Text type="secondary">{t("内置", "Built in")}</Typography.Text> : holdsAllOf(role) && <Actions role={role} />) },
            ]}
          />
        </TableCard>
      )}
    </Loaded>
  );
}

function Actions({ role }: { role: Role }) {
  const { id, name } = role;
  return (
    <Flex gap={8}>
      <EditButton<StaffRoleInput> title={name} width={540} record={role} onSubmit={(input, { version }) => change(Update, { id, input, version })}>
        <Fields />
      </EditButton>
      <ActionButton label={t("删除", "Delete")} size="small" danger confirm={t(`角色“${name}”将被删除，不能恢复。`, `The role “${name}” is removed for good.`)} action={() => change(Delete, { id })} />
    </Flex>
  );
}
