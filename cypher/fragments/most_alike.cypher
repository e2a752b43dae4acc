// @most_alike(item, most)
// Given a row for each `item`, keeps the `most` whose vectors are nearest to $vector. Each comes
// with `z`, the standard deviations by which its cosine lies above the mean of them all, if over 1.
// Among a few items the mean says little, so it is drawn toward that of unrelated texts.
WITH item
WHERE item.embedder = $embedder AND size(item.embedding) = size($vector)
WITH item, vector.similarity.cosine(item.embedding, $vector) AS _likeness
WHERE _likeness IS NOT NULL
WITH item, _likeness
ORDER BY _likeness DESC, item.id
WITH collect([item, _likeness])[.. most] AS _best, avg(_likeness) AS _mean, stDev(_likeness) AS _spread
UNWIND _best AS _hit
WITH _hit[0] AS item, _hit[1] AS _likeness, size(_best) AS _n, _mean, _spread
WITH item, round(
  (_likeness - (_n * _mean + 3 * 0.55) / (_n + 3)) / ((_n * _spread + 3 * 0.05) / (_n + 3)), 6
) AS z
WHERE z > 1
