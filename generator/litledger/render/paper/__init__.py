"""What the page of one paper shows, as views for its templates."""
