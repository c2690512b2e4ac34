"""Charts of rates: which there are, and each as a figure in a page, as a file of its own and as a table."""
