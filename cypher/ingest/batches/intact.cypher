// Whether all that an LLM was shown beside a batch is still stored: $messages as [id, text], the
// $facts and $people by id, and the $evidence of taglines. If not, its reply may repeat what has
// since been retracted or erased.
// Example: {messages: [['9f…', 'Hi']], evidence: [], facts: [], people: ['ana']}
RETURN all(shown IN $messages WHERE EXISTS {
    MATCH (m:Memory {tenant: $tenant, agent: $agent, id: shown[0]}) WHERE @shown(m) = shown[1]
  })
  AND all(id IN $evidence WHERE EXISTS { (:Memory {tenant: $tenant, agent: $agent, id: id}) })
  AND all(id IN $facts WHERE EXISTS { (:Signal {tenant: $tenant, agent: $agent, id: id}) })
  AND all(id IN $people WHERE EXISTS { (:Person {tenant: $tenant, agent: $agent, id: id}) })
  AS intact
