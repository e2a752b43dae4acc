"""Faults on a real Neo4j. The tests run each scenario small, and the command at full size."""
