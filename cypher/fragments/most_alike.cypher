// @most_alike(item, most)
// Given a row for each `item`, keeps the `most` whose vectors are nearest to $vector. Each comes
// with `z`, its @z_score among them all, if that is over 1.
WITH item
WHERE item.embedder = $embedder AND size(item.embedding) = size($vector)
WITH item, vector.similarity.cosine(item.embedding, $vector) AS _likeness
WHERE _likeness IS NOT NULL
WITH item, _likeness
ORDER BY _likeness DESC, item.id
WITH collect([item, _likeness])[.. most] AS _best, avg(_likeness) AS _mean, stDev(_likeness) AS _spread
UNWIND _best AS _hit
WITH _hit[0] AS item, _hit[1] AS _likeness, size(_best) AS _n, _mean, _spread
WITH item, @z_score(_likeness, _n, _mean, _spread) AS z
WHERE z > 1
