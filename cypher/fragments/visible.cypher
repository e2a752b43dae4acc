// @visible(item)
// Whether a node or edge with an audience may be read by $audiences: see @visible_id.
@visible_id(item.audience)
