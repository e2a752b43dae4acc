// @end_id(edge, person)
// As @start_id, for the person at the end of an edge.
coalesce(edge.end_as, person.id)
