"""The prompt: selection within a budget, and rendering."""
