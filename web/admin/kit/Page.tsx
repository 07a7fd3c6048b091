import { ArrowLeftOutlined } from "@ant-design/icons";
import { Button, Flex, Result, Typography } from "antd";
import { useEffect, type ReactNode } from "react";
import { useLocation, useNavigate } from "react-router";

import { t } from "../../common/language";

interface Props {
  title: string;
  /** Stands beside the title. */
  tags?: ReactNode;
  /** A sentence on what the screen is for. */
  hint?: ReactNode;
  /** The list that this is one of. */
  back?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen's heading, above its parts. */
export function Page({ title, tags, hint, back, actions, children }: Props) {
  const navigate = useNavigate();
  const arrivedByAddress = useLocation().key === "default";
  useEffect(() => {
    document.title = `${title} · Larder`;
  }, [title]);

  function goBack(list: string) {
    if (arrivedByAddress) void navigate(list);
    else void navigate(-1);
  }
  return (
    <div className="page">
      <Flex wrap gap={8} align="center">
        <Flex gap={8} align="center">
          {back && (
            <Button
              type="text"
              icon={<ArrowLeftOutlined />}
              aria-label={t("返回", "Back")}
              style={{ flex: "none" }}
              onClick={() => goBack(back)}
            />
          )}
          <h1>{title}</h1>
        </Flex>
        {tags}
        <Flex wrap gap={8} style={{ marginLeft: "auto" }}>
          {actions}
        </Flex>
      </Flex>
      {hint && <Typography.Text type="secondary">{hint}</Typography.Text>}
      {children}
    </div>
  );
}

export function NotFound() {
  return (
    <Result title={t("没有找到", "Not found")} subTitle={t("请检查地址或编号。", "Check the address or the number.")} />
  );
}
