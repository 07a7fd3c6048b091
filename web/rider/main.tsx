import "./style.css";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

import { t } from "../common/language";
import { useSignedIn } from "../common/session";
import { Board } from "./Board";
import { removeAllTasks } from "./myTasks";
import { SignIn } from "./SignIn";

/** What has been read goes with the session. Without a network, a tap fails at once rather than taking effect later. */
function SessionScope({ signedIn }: { signedIn: boolean }) {
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
      }),
  );
  return <QueryClientProvider client={client}>{signedIn ? <Board /> : <SignIn />}</QueryClientProvider>;
}

function Rider() {
  const signedIn = useSignedIn();
  useEffect(() => {
    if (!signedIn) removeAllTasks();
  }, [signedIn]);
  return <SessionScope key={String(signedIn)} signedIn={signedIn} />;
}

document.title = t("Larder 骑手", "Larder rider");
const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <Rider />
    </StrictMode>,
  );
}
