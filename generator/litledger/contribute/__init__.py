"""Changes to a survey: starting one, adding, refreshing, importing and comparing."""
