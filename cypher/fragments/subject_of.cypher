// @subject_of(fact)
// The Person whom a belief, desire or intention has as its subject, unless that is its holder or a
// thing. Its other ABOUT edges to people have a `how`.
// Unfiltered (fact): the caller has filtered it.
head([(fact)-[_about:ABOUT]->(_subject:Person) WHERE _about.how IS NULL | _subject])
