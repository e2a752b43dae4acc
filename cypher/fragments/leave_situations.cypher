// @leave_situations(memories)
// Takes a list of messages out of their situations, and with them any speaker who has no other
// message there. A situation that is left empty is deleted.
// Unfiltered: it only writes.
CALL (memories) {
  UNWIND memories AS _memory
  MATCH (_memory)-[_part:PART_OF]->(_situation)
  DELETE _part
  WITH _situation, count(*) AS _gone
  SET _situation.messages = _situation.messages - _gone
  WITH _situation, COLLECT {
    MATCH (_speaker)-[:SAID]->()-[:PART_OF]->(_situation)
    RETURN DISTINCT _speaker
  } AS _speakers
  FOREACH (_took IN [(_person)-[_took:TOOK_PART]->(_situation) WHERE NOT _person IN _speakers | _took]
    | DELETE _took)
  WITH _situation
  WHERE _situation.messages = 0
  DETACH DELETE _situation
}
