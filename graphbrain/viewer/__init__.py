"""A local page that draws a brain. It only reads. It needs the extra `serve`."""

from graphbrain.viewer.app import create_app

__all__ = ["create_app"]
