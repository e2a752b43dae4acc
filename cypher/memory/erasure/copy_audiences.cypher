// Gives new audiences the properties of those that they replace. $ids maps each old id to the new.
// Example: {ids: {`9f…`: '3c…'}}
UNWIND keys($ids) AS id
MATCH (old:Audience {tenant: $tenant, agent: $agent, id: id})
MATCH (new:Audience {tenant: $tenant, agent: $agent, id: $ids[id]})
SET new += old {.*, id: new.id}
