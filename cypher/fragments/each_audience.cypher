// @each_audience(audience_id)
// One row for each of $audiences, for a query that seeks an index by audience, and so never touches
// what is hidden. It has no operator's view: ['*'] finds nothing, and so does null.
UNWIND $audiences AS audience_id
