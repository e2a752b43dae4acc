"""The one way into the graph for messages, edits, notes and an LLM's findings."""
