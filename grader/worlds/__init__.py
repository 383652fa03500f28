"""Problems to search. There is no grading in them, so workers may read them."""
