// @visible_id(audience_id)
// Whether what has this audience may be read. $audiences holds the ids that @audiences_of gave for
// those present, or is ['*'] for the operator, who sees everything. Null shows nothing.
coalesce($audiences = ['*'] OR audience_id IN $audiences, false)
