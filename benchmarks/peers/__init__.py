"""graphbrain beside Graphiti, neo4j-agent-memory and mem0: storage and retrieval, with no LLM."""

import os

# The peers read these when they are imported.
os.environ.update(
    GRAPHITI_TELEMETRY_ENABLED="false",
    MEM0_TELEMETRY="False",
    HF_HUB_DISABLE_TELEMETRY="1",
    EMBEDDING_DIM="384",
)
for _name in ("MEMORY_API_KEY", "OPENROUTER_API_KEY"):  # each would select a hosted service
    os.environ.pop(_name, None)
