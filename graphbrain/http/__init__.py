"""The API over HTTP. It needs the extra `serve`."""
