"""One module per command. Each imports its use case late, so that --help is instant."""
