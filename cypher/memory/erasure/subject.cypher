// What it takes to recognise a person: their ids and names, everybody else's names of several
// words, the rooms that they were in or spoke in, and the people who knew them from a room, a
// private message, a role or an exchange. Also their number of roles and the time of their newest
// message. Somebody whom this brain does not have is a stand-in.
// Example: {id: 'ana'}
OPTIONAL MATCH (given:Person {tenant: $tenant, agent: $agent, id: $id})
WITH @kept(given) AS person
RETURN coalesce(person.id, $id) AS id,
  coalesce([(same)-[:MERGED_INTO*0..1]->(person) | same.id], [$id]) AS ids,
  person IS NULL OR EXISTS { ()-[:ERASING {stand_in: true}]->(person) } AS stand_in,
  COLLECT { MATCH (name)-[:NAMES]->(person) RETURN name.words } AS names,
  COUNT { (person)-[:RELATED|RATED]-() } AS roles,
  head(COLLECT { MATCH (person)-[:SAID]->(m) RETURN m.at ORDER BY m.at DESC LIMIT 1 }) AS newest,
  COLLECT {
    MATCH (person)-[:SAID]->(m) WHERE m.room IS NOT NULL RETURN m.room AS id
    UNION
    MATCH (person)-[:MEMBER_OF]->()<-[:FOLLOWS*0..1]-(room) RETURN room.id AS id
  } AS rooms,
  COLLECT {
    MATCH (person)-[:MEMBER_OF|IN]->(place)
    WITH DISTINCT place
    MATCH (other)-[:MEMBER_OF|IN]->(place)
    RETURN other.id AS id
    UNION
    MATCH (person)-[tie:RELATED|RATED|TALKS_TO]-(other)
    WHERE NOT other:Agent AND (NOT tie:RATED OR tie.how = 'host')
    RETURN other.id AS id
  } AS acquainted,
  COLLECT {
    MATCH (name:Name {tenant: $tenant, agent: $agent}) USING INDEX SEEK name:Name(tenant, agent, id)
    WHERE name.id IS NOT NULL AND size(name.words) > 1
    RETURN name.words
  } AS others
