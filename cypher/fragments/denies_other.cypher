// @denies_other(new, old)
// For two maps of @statements_on: that it is not at four says nothing against its being at three.
(new.meaning STARTS WITH 'not ' AND substring(new.meaning, 4) <> old.meaning)
