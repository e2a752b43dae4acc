// @start_id(edge, person)
// The id under which `person` came to be at the start of an edge. It differs from their own id
// if a merge moved the edge to them.
coalesce(edge.start_as, person.id)
