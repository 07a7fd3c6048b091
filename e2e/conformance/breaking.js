// Prints, one on each line, what a schema breaks of an older one. Its arguments are their files, the older first.

import { readFileSync } from "node:fs";
import { buildSchema, findBreakingChanges, getDirectiveValues, isObjectType } from "graphql";

const [before, after] = process.argv.slice(2).map((file) => buildSchema(readFileSync(file, "utf8")));

const directive = (schema, field, name) =>
  schema.getDirective(name) && getDirectiveValues(schema.getDirective(name), field.astNode);

function callers(schema, field) {
  const auth = directive(schema, field, "auth");
  return auth ? [auth.roles.toSorted().join(" or "), auth.can].filter(Boolean).join(" with ") : "anyone";
}

const perMinute = (schema, field) => directive(schema, field, "rateLimit")?.perMinute ?? Infinity;

for (const { description } of findBreakingChanges(before, after)) console.log(description);

// The library does not look at the directives on a field.
for (const type of Object.values(before.getTypeMap()).filter(isObjectType)) {
  const kept = after.getType(type.name);
  for (const old of Object.values(type.getFields())) {
    const field = isObjectType(kept) && kept.getFields()[old.name];
    if (!field || !old.astNode) continue;
    const name = `${type.name}.${old.name}`;
    // Either way: fewer callers break a client, and more may break a shop's trust in its roles.
    if (callers(before, old) !== callers(after, field)) {
      console.log(`${name} was for ${callers(before, old)}, and is for ${callers(after, field)}.`);
    }
    if (perMinute(after, field) < perMinute(before, old)) {
      console.log(`${name} is now limited to ${perMinute(after, field)} calls a minute.`);
    }
  }
}
