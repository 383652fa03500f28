"""Rules of method, judged from the source of a submission. None of its code runs here."""
