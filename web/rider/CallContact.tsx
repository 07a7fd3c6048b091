import { useQuery } from "@tanstack/react-query";

import { mutate } from "../common/api";
import { t } from "../common/language";
import { Problem } from "./Problem";
import { RevealPhone } from "./steps";

/** Each look at a number is audited, so it is asked for once, and kept no longer than it is shown. */
export function CallContact({ id }: { id: string }) {
  const { data, error } = useQuery({
    queryKey: ["phone", id],
    queryFn: () => mutate(RevealPhone, { id }),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (error) return <Problem error={error} />;
  return (
    <a className="button primary" href={data?.phone ? `tel:${data.phone}` : undefined}>
      {data ? [data.contact, data.phone].join(" ") : t("加载中…", "Loading…")}
    </a>
  );
}
