import { graphql, useApi } from "../../kit";

// myAccount has an expired token renewed. The catalog alone would take it for none, and leave out the hidden ones.
const Categories = graphql(`
  query CategoryList {
    myAccount { id }
    categories { id code name sortOrder visible version }
  }
`);

export const useCategories = () => useApi(Categories, {});

export const useCategoryOptions = () =>
  useCategories().data?.categories.map(({ id, name }) => ({ value: id, label: name })) ?? [];
