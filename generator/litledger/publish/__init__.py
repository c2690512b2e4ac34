"""From a survey's folder to a checked survey and its site."""
