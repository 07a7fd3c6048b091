import { graphql, useAllPages } from "../../kit";

const Choices = graphql(`
  query SupplierChoices($after: String) {
    list: suppliers(first: 100, after: $after) { nodes { id name } pageInfo { hasNextPage endCursor } }
  }
`);

export const useSuppliers = () => useAllPages(Choices).data ?? [];
