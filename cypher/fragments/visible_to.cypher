// @visible_to(item, audiences)
// As @visible, for a query that works out the audiences itself. It has no operator's view.
item.audience IN audiences
