import { Checkbox, Form, Tag } from "antd";
import { Link } from "react-router";

import type { CategoryInput, CategoryListQuery, CategoryUpdateInput } from "../../generated/graphql";
import {
  actionsColumn,
  change,
  EditButton,
  FormButton,
  graphql,
  IntegerField,
  Loaded,
  Page,
  Rows,
  t,
  TableCard,
  TextField,
} from "../../kit";
import { useCategories } from "./useCategories";

const Create = graphql(`
  mutation CategoryCreate($input: CategoryInput!, $idempotencyKey: String!) {
    categoryCreate(input: $input, idempotencyKey: $idempotencyKey) { userErrors { code message field } }
  }
`);

const Update = graphql(`
  mutation CategoryUpdate($id: ID!, $input: CategoryUpdateInput!, $version: Int!) {
    categoryUpdate(id: $id, input: $input, version: $version) { userErrors { code message field } }
  }
`);

const fields = (
  <>
    <TextField name="name" label={t("名称", "Name")} autoFocus />
    <IntegerField name="sortOrder" label={t("排序", "Place")} extra={t("数字小的排在前面。", "Lower comes first.")} />
  </>
);

export default function Categories() {
  const query = useCategories();
  const create = (
    <FormButton<CategoryInput>
      label={t("新增分类", "New category")}
      button={{ type: "primary" }}
      initialValues={{ sortOrder: (query.data?.categories.at(-1)?.sortOrder ?? 0) + 10 }}
      onSubmit={(input, { idempotencyKey }) => change(Create, { input, idempotencyKey })}
    >
      {fields}
      <TextField
        name="code"
        label={t("编码", "Code")}
        extra={t("如 pork。以后不能改。", "Such as pork. It never changes.")}
      />
    </FormButton>
  );
  return (
    <Page title={t("分类", "Categories")} back="/products" actions={create}>
      <TableCard>
        <Loaded query={query}>{({ categories }) => <CategoryTable categories={categories} />}</Loaded>
      </TableCard>
    </Page>
  );
}

function CategoryTable({ categories }: Pick<CategoryListQuery, "categories">) {
  return (
    <Rows
      rows={categories}
      narrow
      empty={t("还没有分类", "No categories yet")}
      columns={[
        {
          title: t("名称", "Name"),
          render: (_, category) => <Link to={`/products?category=${category.id}`}>{category.name}</Link>,
        },
        { title: t("编码", "Code"), dataIndex: "code", responsive: ["md"] },
        { title: t("排序", "Place"), dataIndex: "sortOrder" },
        {
          title: t("状态", "State"),
          render: (_, { visible }) =>
            visible ? <Tag color="green">{t("显示", "Shown")}</Tag> : <Tag>{t("隐藏", "Hidden")}</Tag>,
        },
        {
          ...actionsColumn,
          render: (_, category) => (
            <EditButton<CategoryUpdateInput>
              title={category.name}
              record={category}
              onSubmit={(input, { version }) => change(Update, { id: category.id, input, version })}
            >
              {fields}
              <Form.Item
                name="visible"
                valuePropName="checked"
                extra={t("隐藏分类后，其中的商品照常销售。", "The products of a hidden category stay on sale.")}
              >
                <Checkbox>{t("向顾客显示", "Show it to customers")}</Checkbox>
              </Form.Item>
            </EditButton>
          ),
        },
      ]}
    />
  );
}
