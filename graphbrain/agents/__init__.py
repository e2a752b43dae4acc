"""An agent's turn and its tools, and thin layers over them for frameworks and chat platforms."""
