// Marks requests as undone, and takes back the history that they granted unless it has been granted
// again. Gives the `copies` that they released, and the messages `since` such a newcomer joined that
// the LLM has read, for which it may have been shown the past.
// Example: {ids: ['9f…']}
UNWIND $ids AS id
MATCH (request:Request {tenant: $tenant, agent: $agent, id: id})
SET request.outcome = CASE request.kind WHEN 'forget' THEN request.outcome ELSE 'undone' END,
  request.tell_from = null
WITH collect(request) AS requests
CALL (requests) {
  // A later grant that is undone in its turn must not fall back on one of these.
  UNWIND requests AS request
  MATCH (request)-[before:COVERS]->(:Person)<-[later:COVERS {granted_by: request.id}]-()
  SET later += before {.history, .hears_from, .granted_by}
}
CALL (requests) {
  UNWIND requests AS request
  MATCH (request)-[before:COVERS]->(:Person)-[stay:MEMBER_OF {granted_by: request.id}]->(room)
  SET stay += before {.history, .hears_from, .granted_by}
  WITH room, stay
  MATCH (m:Memory)-[:VISIBLE_TO]->(audience:Audience)-[:OF]->(room)
  WHERE audience.epoch >= stay.first_epoch AND m.llm_version IS NOT NULL
  RETURN collect(DISTINCT m.id) AS since
}
RETURN since, COLLECT {
  UNWIND requests AS request
  MATCH (request)-[:RELEASED]->(copy)
  RETURN copy.id
} AS copies
