import { graphql, useAll } from "../../kit";

const Choices = graphql(`
  query SupplierChoices($after: String) {
    list: suppliers(first: 100, after: $after) { nodes { id name } pageInfo { hasNextPage endCursor } }
  }
`);

export const useSuppliers = () => useAll(Choices).data ?? [];
