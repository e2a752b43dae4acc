"""Neo4j: connections, transactions, queries, migrations and the managed server."""
