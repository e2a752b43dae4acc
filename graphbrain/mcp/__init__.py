"""The servers behind `graphbrain mcp`. They need the extra `mcp`."""

from graphbrain.agents.extras import imports_of

with imports_of("mcp"):
    from graphbrain.mcp.group import create_group
    from graphbrain.mcp.single import create

__all__ = ["create", "create_group"]
