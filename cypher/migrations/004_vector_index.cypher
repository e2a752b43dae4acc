// The index by which `recall` finds alike memories among many. It takes vectors of any length. No
// stored node changes, and nothing waits for it: until it is online, every vector is compared.
CREATE VECTOR INDEX graphbrain_memory_vector IF NOT EXISTS
FOR (n:Memory) ON (n.embedding)
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine'}};
