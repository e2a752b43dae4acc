// @stamps(brain, roster)
// The stamps of a Brain node and of the Room node that holds a member list.
[coalesce(brain.stamp, ''), coalesce(roster.stamp, '')]
