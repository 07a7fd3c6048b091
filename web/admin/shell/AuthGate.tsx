import { useQuery } from "@tanstack/react-query";
import { Button, Result } from "antd";
import { useEffect } from "react";

import { request, signOut } from "../../common/api";
import { t } from "../../common/language";
import { useSignedIn } from "../../common/session";
import { syncClock } from "../../common/time";
import { graphql } from "../generated";
import { accountKey, cache } from "../kit/data";
import { Loaded } from "../kit/Loaded";
import { Permissions } from "../kit/permissions";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";

const Account = graphql(`
  query Account {
    myAccount { name role { permissions } }
  }
`);

/** Lets staff through to the shell, at the address that they asked for. */
export function AuthGate() {
  const signedIn = useSignedIn();
  useEffect(() => {
    if (!signedIn) cache.clear();
  }, [signedIn]);
  return signedIn ? <SignedIn /> : <SignIn />;
}

async function readAccount() {
  const [{ myAccount }] = await Promise.all([request(Account, {}), syncClock()]);
  return myAccount;
}

function SignedIn() {
  const account = useQuery({
    queryKey: accountKey,
    refetchInterval: 10_000, // so that the menu and the buttons follow a changed role
    queryFn: readAccount,
  });
  return (
    <Loaded query={account} quiet>
      {({ name, role }) =>
        role ? (
          <Permissions value={role.permissions}>
            <Shell name={name} />
          </Permissions>
        ) : (
          <NotForRiders />
        )
      }
    </Loaded>
  );
}

function NotForRiders() {
  return (
    <Result
      title={t("骑手请使用骑手页面", "Riders have a page of their own")}
      extra={[
        <Button key="go" type="primary" href="/rider/">
          {t("打开骑手页面", "Open the rider's page")}
        </Button>,
        <Button key="out" onClick={() => void signOut()}>
          {t("退出登录", "Sign out")}
        </Button>,
      ]}
    />
  );
}
