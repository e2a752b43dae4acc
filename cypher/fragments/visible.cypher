// @visible(item)
// Whether a node or edge with an audience may be read. $audiences holds the ids that @audiences_of
// gave for those present, or is ['*'] for the operator, who sees everything. Null shows nothing.
coalesce(item.audience IN $audiences OR $audiences = ['*'], false)
