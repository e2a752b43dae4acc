// @roster(room)
// The room whose member list a Room node uses: the one that it follows, or else itself.
coalesce(head([(room)-[:FOLLOWS]->(_leader) | _leader]), room)
