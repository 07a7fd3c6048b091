import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { signIn } from "../common/api";
import icon from "../common/icon.svg";
import { otherLanguage, switchLanguage, t } from "../common/language";
import { Problem } from "./Problem";

export function SignIn() {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  return (
    <form
      className="sign-in"
      onSubmit={(event) => {
        event.preventDefault();
        attempt.mutate({ username, password });
      }}
    >
      <button type="button" className="quiet" onClick={switchLanguage}>
        {otherLanguage}
      </button>
      <h1>
        <img src={icon} alt="" width={56} height={56} />
        {t("Larder 骑手", "Larder rider")}
      </h1>
      <label>
        {t("用户名", "Username")}
        <input
          required
          autoComplete="username"
          autoCapitalize="none"
          value={username}
          onChange={(event) => setUsername(event.target.value)}
        />
      </label>
      <label>
        {t("密码", "Password")}
        <input
          required
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </label>
      <Problem error={attempt.error} />
      <button className="primary" disabled={attempt.isPending}>
        {t("登录", "Sign in")}
      </button>
    </form>
  );
}
