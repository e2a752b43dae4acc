// Whether the vector index can be searched. It cannot while it is being built, or if it was dropped.
SHOW VECTOR INDEXES YIELD name, state
WHERE name = 'graphbrain_memory_vector' AND state = 'ONLINE'
RETURN count(*) > 0 AS is_online
