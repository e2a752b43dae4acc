// @message_of(fact)
// The Memory that a fact quotes. Its other EVIDENCE edges lead to the context that an LLM drew on.
// Unfiltered (_message): whoever may read a fact may read the message that it quotes.
// Unfiltered (fact): the caller has filtered it.
head([(fact)-[_evidence:EVIDENCE]->(_message:Memory) WHERE _evidence.context IS NULL | _message])
