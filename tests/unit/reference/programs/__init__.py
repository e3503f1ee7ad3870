"""Random programs, and what real Python makes of them."""
