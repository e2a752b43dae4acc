"""From text to signals, by rules. Nothing here touches the graph."""
