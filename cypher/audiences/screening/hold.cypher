// Marks the audiences of a member list's past epochs that have unread messages: see @history_of.
// Example: {roster: 'home'}
MATCH (roster:Room {tenant: $tenant, agent: $agent, id: $roster})
UNWIND @unread_audiences() AS id
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: id})-[:OF]->(roster)
WHERE audience.epoch < roster.epoch AND audience.history <> 'sealed'
SET audience.unscreened = true
