// @fact_row(fact)
// A belief, desire or intention as the list that `social/facts/statements.py` reads.
// Unfiltered (_source): the evidence of a visible fact, which its whole audience may hear.
// Unfiltered (fact): the caller has filtered it.
[
  fact.id, @micros(fact.at), @micros(fact.due), fact.utc_offset,
  [(_holder)-[:BELIEVES|DESIRES|INTENDS]->(fact) | [_holder.id, _holder.name]],
  [(fact)-[_about:ABOUT]->(_person:Person) | [_person.id, _person.name, _about.how]],
  [(fact)-[_evidence:EVIDENCE]->(_source:Memory) |
    [_source.room, _source.message_id, _source.heard_in, _source.utc_offset, _evidence.context]],
  fact.audience, fact.subject, fact.topics,
  fact.kind, fact.key, fact.value, fact.basis, fact.confidence, fact.quote, fact.text, fact.terms,
  fact.by, fact.lasts, fact.constraint, fact.status, fact.revises
]
