import { BorderOutlined, CheckSquareOutlined, UserOutlined } from "@ant-design/icons";
import { Button, Dropdown, Form, Input, Typography } from "antd";
import { useState } from "react";

import { mutate, signOut } from "../../common/api";
import { t } from "../../common/language";
import { setSession } from "../../common/session";
import { now } from "../../common/time";
import { useOrderAlerts } from "../areas/orders/orderAlerts";
import { graphql } from "../generated";
import type { PasswordChangeMutationVariables } from "../generated/graphql";
import { required } from "../kit/ApiForm";
import { FormDialog } from "../kit/FormDialog";
import { useCan } from "../kit/permissions";

const PasswordChange = graphql(`
  mutation PasswordChange($currentPassword: String!, $newPassword: String!) {
    passwordChange(currentPassword: $currentPassword, newPassword: $newPassword) {
      session { accessToken refreshToken }
      userErrors { code message field }
    }
  }
`);

async function changePassword(passwords: PasswordChangeMutationVariables) {
  const { session } = await mutate(PasswordChange, passwords);
  setSession(session);
}

function checkbox(key: string, label: string, checked: boolean, onClick: () => void) {
  const icon = checked ? <CheckSquareOutlined aria-hidden /> : <BorderOutlined aria-hidden />;
  return { key, label, icon, onClick, role: "menuitemcheckbox", "aria-checked": checked };
}

export function AccountMenu({ name }: { name: string }) {
  const [changing, setChanging] = useState(false);
  const change = t("修改密码", "Change password");
  const { ring, printFrom } = useOrderAlerts();
  const forOrders = [
    checkbox("ring", t("新订单在本机响铃", "Ring here for new orders"), ring, () =>
      useOrderAlerts.setState({ ring: !ring }),
    ),
    checkbox("print", t("在本机自动打印新订单小票", "Print their tickets here"), printFrom !== null, () => {
      // WeChat gives the time of payment in whole seconds.
      useOrderAlerts.setState({ printFrom: printFrom === null ? now() - 1000 : null });
    }),
    { type: "divider" as const },
  ];
  const items = [
    ...(useCan()("ORDERS") ? forOrders : []),
    { key: "password", label: change, onClick: () => setChanging(true) },
    { key: "out", label: t("退出登录", "Sign out"), onClick: () => void signOut() },
  ];
  return (
    <>
      <Dropdown menu={{ items }} trigger={["click"]}>
        <Button type="text" icon={<UserOutlined aria-hidden />} aria-label={t(`账号：${name}`, `Account: ${name}`)}>
          <Typography.Text ellipsis style={{ maxWidth: 72 }}>
            {name}
          </Typography.Text>
        </Button>
      </Dropdown>
      <FormDialog title={change} open={changing} onClose={() => setChanging(false)} onSubmit={changePassword}>
        <Form.Item name="currentPassword" label={t("当前密码", "Current password")} rules={required}>
          <Input.Password autoComplete="current-password" />
        </Form.Item>
        <Form.Item
          name="newPassword"
          label={t("新密码", "New password")}
          rules={required}
          extra={t("至少 8 个字符。其他设备会退出登录。", "At least 8 characters. Other devices are signed out.")}
        >
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      </FormDialog>
    </>
  );
}
