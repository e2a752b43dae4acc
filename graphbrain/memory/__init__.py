"""Memories: finding, ageing, correcting, erasing and archiving them."""
