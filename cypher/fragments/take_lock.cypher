// @take_lock(brain)
// Takes a Brain node's lock until the transaction ends, and changes nothing. See graph/brains/lock.
SET brain.locked = true
WITH brain
SET brain.locked = null
