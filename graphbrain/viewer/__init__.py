"""A local page in which a brain is understood and mended. It needs the extra `serve`."""

from graphbrain.viewer.app import create_app

__all__ = ["create_app"]
