// The ids of the audiences that take in all of $present, as the other queries here take them.
// Example: {present: ['ana', 'ben'], now: null}
RETURN @audiences_for($present) AS audiences
