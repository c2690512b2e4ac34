"""Pages and exports, made from the survey and the templates in theme/."""
