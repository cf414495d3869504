"""What lasts: the database, the journal, and the clock that dates them."""
