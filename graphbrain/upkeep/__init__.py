"""The work of `tick`: what is too slow for `observe`, or needs an LLM."""
