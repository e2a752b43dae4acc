// @whose(fact)
// The Person whose matter a fact is: its subject, or else its holder. A fact about a thing has none.
CASE WHEN fact.subject IS NULL THEN coalesce(@subject_of(fact), @holder_of(fact)) END
