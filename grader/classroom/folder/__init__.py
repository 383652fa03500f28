"""What a batch checks and reads when it opens its output folder."""
