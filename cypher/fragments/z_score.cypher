// @z_score(likeness, count, mean, spread)
// The standard deviations by which a cosine lies above the mean. Among a few items the mean says
// little, so it is drawn toward that of unrelated texts.
round((likeness - (count * mean + 3 * 0.55) / (count + 3)) / ((count * spread + 3 * 0.05) / (count + 3)), 6)
