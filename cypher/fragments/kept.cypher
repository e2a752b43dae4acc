// @kept(given)
// The person whom the Person node `given` stands for: the one it was merged into, or else itself.
coalesce(head([(given)-[:MERGED_INTO]->(_kept) | _kept]), given)
