import { graphql, Loaded, t, TabbedPage, useApi } from "../../kit";
import { Levels, NewLevel } from "./Levels";
import { MemberPrices } from "./MemberPrices";

const All = graphql(`
  query MemberLevels {
    memberLevels { id name minSpend pointsPercent version }
  }
`);

export default function Membership() {
  const query = useApi(All, {});
  return (
    <TabbedPage
      title={t("等级与会员价", "Levels and prices")}
      tabs={[
        {
          key: "levels",
          label: t("等级", "Levels"),
          actions: <NewLevel />,
          children: <Loaded query={query}>{(data) => <Levels levels={data.memberLevels} />}</Loaded>,
        },
        {
          key: "prices",
          label: t("会员价", "Member prices"),
          children: <Loaded query={query}>{(data) => <MemberPrices levels={data.memberLevels} />}</Loaded>,
        },
      ]}
    />
  );
}
